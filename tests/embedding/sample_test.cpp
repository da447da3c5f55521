#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "embedding/toy_table.h"
#include "support/scratch.h"

namespace ludovec::test {
namespace {

TEST(Sample, GivesNewPlacesToSizesAndSpeedsThatTheClassHas) {
  const EntityTable table = toy_table(2);
  const EntityTable drawn = sample(toy_model(), {.count = 300});
  std::set<EntityRow> fresh(drawn.rows.begin(), drawn.rows.end());
  for (const EntityRow& row : table.rows) fresh.erase(row);
  EXPECT_GT(fresh.size(), 200);
  for (const EntityRow& row : drawn.rows) {
    EXPECT_TRUE(std::ranges::any_of(table.rows, [&](EntityRow seen) {
      seen.state.position_x = row.state.position_x;
      seen.state.position_y = row.state.position_y;
      return seen == row;
    }));
    EXPECT_EQ(row.state.position_y / 20, row.game);
  }
}

TEST(Sample, FollowsItsSeed) {
  EXPECT_EQ(sample(toy_model(), {.seed = 4}), sample(toy_model(), {.seed = 4}));
  EXPECT_NE(sample(toy_model(), {.seed = 4}), sample(toy_model(), {.seed = 5}));
}

TEST(Sample, KeepsToAGameOrAClass) {
  using testing::Each;
  using testing::Field;
  EXPECT_THAT(sample(toy_model(), {.count = 50, .game = "g1"}).rows,
              Each(Field(&EntityRow::game, 1)));
  const auto is_g1_b = AllOf(Field(&EntityRow::game, 1), Field(&EntityRow::entity, 1));
  EXPECT_THAT(sample(toy_model(), {.like = "g1:b"}).rows, Each(is_g1_b));
  EXPECT_THAT(sample(toy_model(), {.game = "g1", .like = "b"}).rows, Each(is_g1_b));
}

TEST(Sample, RefusesUnknownAndAmbiguousNames) {
  EXPECT_THAT([] { sample(toy_model(), {.game = "g11"}); }, refuses("did you mean 'g1'"));
  EXPECT_THAT([] { sample(toy_model(), {.like = "g1:bb"}); }, refuses("did you mean 'g1:b'"));
  EXPECT_THAT([] { find_class({{"invaders", "player"}}, "playr"); }, refuses("mean 'player'"));
  EXPECT_THAT([] { sample(toy_model(), {.like = "b"}); }, refuses("one of 'g0:b', 'g1:b'"));
}

TEST(Sample, AClassKeepsItsShareWhenThePriorIsFull) {
  EntityTable table{{"many_speeds", "one_speed"}, {"g"}, {}, {}, {}};
  for (int i = 0; i < 20'000; ++i) table.rows.push_back({0, {1, 1, i % 200, i / 200, 0, 0}, 0});
  for (int i = 0; i < 20'000; ++i) table.rows.push_back({1, {9, 9, 0, 0, i % 200, i / 200}, 0});
  const Model model = train(table, {.epochs = 1});
  EXPECT_LT(model_to_bytes(model).size(), 3'000'000);
  const EntityTable drawn = sample(model, {.count = 2000});
  EXPECT_NEAR(std::ranges::count(drawn.rows, 0, &EntityRow::entity), 1000, 90);
}

}  // namespace
}  // namespace ludovec::test
