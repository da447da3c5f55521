// Evaluation, similarity and blending, on a small table whose likenesses are known.
#include <gmock/gmock.h>

#include "analysis/nearest.h"
#include "io/text.h"
#include "ludovec/blending.h"
#include "ludovec/figures.h"
#include "points.h"
#include "support/scratch.h"

namespace ludovec {
namespace {

using test::three_games;
using test::three_games_model;
using testing::HasSubstr;

const std::vector<std::string> kBaselines = {"pca", "nearest_euclidean", "nearest_jaccard"};

TEST(Evaluate, NoBaselineHasSeenATestRow) {
  const std::vector twice = {three_games(), three_games()};
  const Evaluation evaluation = evaluate(concatenate(twice), {.methods = {"nearest_jaccard"}});
  EXPECT_EQ(evaluation.rows, 60U);
  EXPECT_EQ(evaluation.test.rows.size(), 6U);
  EXPECT_EQ(evaluation.methods.at(0).mean.exact, 0);
  EXPECT_EQ(evaluation.methods.at(0).mean.jaccard, 0.125);
}

TEST(Evaluate, SeveralRunsGiveTheMeanAndSpreadOfSingleOnes) {
  const auto euclidean = [](std::uint64_t seed, int runs) {
    const MethodResult result = evaluate(three_games(), {seed, runs, kBaselines}).methods.at(2);
    return std::pair(result.mean.euclidean, result.spread.euclidean);
  };
  const double first = euclidean(4, 1).first;
  const double second = euclidean(5, 1).first;
  ASSERT_NE(first, second);
  EXPECT_DOUBLE_EQ(euclidean(4, 2).first, (first + second) / 2);
  EXPECT_NEAR(euclidean(4, 2).second, std::abs(first - second) / std::sqrt(2), 1e-12);
}

TEST(Evaluate, DownscalesOnlyAsFarAsThePaperNeeds) {
  EntityTable table = three_games();
  EXPECT_EQ(evaluate(table, {.methods = kBaselines}).downscale, 1);
  table.rows[0].state.position_y = 250;
  const Evaluation evaluation = evaluate(table, {.methods = kBaselines});
  EXPECT_EQ(evaluation.downscale, 3);
  EXPECT_THAT(evaluation.notes, testing::ElementsAre(HasSubstr("divided by 3")));
  EXPECT_EQ(evaluate(table, {.methods = {"nearest_jaccard"}}).downscale, 1);
}

TEST(Evaluate, RefusesTooFewRowsAndUnknownMethods) {
  const EntityTable few = select_rows(three_games(), std::vector<std::size_t>{0, 1, 2});
  EXPECT_THAT([&] { evaluate(few); }, test::refuses("there are 3"));
  EXPECT_THAT([] { evaluate(three_games(), {.methods = {"pcb"}}); }, test::refuses("pca"));
}

TEST(Similar, LooksInOtherGamesByDefault) {
  const Model& model = three_games_model();
  const Entity shot = class_entity(model, "east:shot");
  const auto nearest = similar_classes(model, shot);
  ASSERT_EQ(nearest.size(), 3U);
  EXPECT_EQ(nearest[0].name, (ClassName{"west", "dart"}));
  EXPECT_TRUE(std::ranges::is_sorted(nearest, {}, &Neighbour::distance));
  EXPECT_EQ(similar_classes(model, shot, {10, true}).size(), 4U);
}

TEST(Similar, AnEntityIsNotItsOwnNeighbour) {
  const Entity entity = row_entity(three_games_model(), three_games(), 6);
  const auto nearest = similar_entities(three_games_model(), entity, three_games(), {100, true});
  EXPECT_EQ(nearest.size(), 59U);
  EXPECT_EQ(std::ranges::count(nearest, 6U, &Neighbour::index), 0);
}

TEST(Similar, GameDistanceIsTheChamferDistance) {
  const EntityTable table = select_rows(three_games(), std::vector<std::size_t>{0, 1, 2});
  const Matrix z = embed(three_games_model(), table);
  const double ship = analysis::distance_between(z.row(0), z.row(2));
  const double shot = analysis::distance_between(z.row(1), z.row(2));
  EXPECT_NEAR(game_distances(three_games_model(), table).at(0).distance,
              ((ship + shot) / 2 + std::min(ship, shot)) / 2, 1e-4);
  EXPECT_EQ(game_distances(three_games_model()).at(0).to, "west");
}

TEST(Similar, PlacesAGameThatTheModelHasNeverSeen) {
  entities::TableBuilder builder({"follows_buttons", "projectile"});
  builder.add("new", "rock", {18, 22, 0, 0, 30, 44}, std::vector{0.0F, 0.0F});
  const Resemblance found = resemblance(three_games_model(), std::move(builder).finish());
  EXPECT_EQ(found.classes.at(0).nearest.at(0).name.entity, "wall");
  EXPECT_EQ(found.games.at(0).to, "maze");
}

TEST(Blend, ThePlainAverageRoundsDown) {
  const Entity a{{"1", "4"}, {2, 3, -2, 0, 24, 11}, std::vector<float>(kLatentSize)};
  const Entity b{{"0", "9"}, {5, 3, -1, 1, 30, 0}, std::vector<float>(kLatentSize)};
  const EntityTable plain = blend(three_games_model(), a, b).plain;
  EXPECT_EQ(plain.rows.at(0).state, (EntityState{3, 3, -2, 0, 27, 5}));
  EXPECT_EQ(plain.entities.at(0), "6");
  EXPECT_EQ(plain.games.at(0), "0");
}

TEST(Blend, StepsAndAnalogiesMoveThroughTheLatentSpace) {
  const Model& model = three_games_model();
  const auto row = [&](std::size_t index) { return row_entity(model, three_games(), index); };
  const EntityTable steps = blend(model, row(1), row(56), 3).latent;  // one shot, at y = 10 and 76
  ASSERT_EQ(steps.rows.size(), 3U);
  for (std::size_t i = 0; i < 3; ++i)
    EXPECT_NEAR(steps.rows[i].state.position_y, 26.5 + 16.5 * i, 3);
  EXPECT_EQ(blend_at(model, row(1), row(56), 0.5).latent.rows.at(0), steps.rows[1]);
  EXPECT_NEAR(analogy(model, row(56), row(1), row(3)).latent.rows.at(0).state.position_y, 78, 3);
}

TEST(Vary, IsSeededAndGrowsWithTheRadius) {
  const Model& model = three_games_model();
  const Entity ship = row_entity(model, three_games(), 20);
  EXPECT_EQ(vary(model, ship), vary(model, ship));
  EXPECT_NE(vary(model, ship), vary(model, ship, {.seed = 1}));
  EXPECT_EQ(distinct_rows(vary(model, ship, {.radius = 0})).rows.size(), 1U);
  EXPECT_THAT([&] { vary(model, ship, {.radius = -1}); }, test::refuses("radius"));
}

TEST(Map, ASampleKeepsEveryClassAndNamesStayText) {
  EntityTable table = three_games();
  table.entities[0] = "<script>&";
  const EntityMap map = map_entities(three_games_model(), table, {{.iterations = 20}, 6});
  EXPECT_EQ(map.layout.points.rows, 6U);
  EXPECT_EQ(classes_of(map.table).size(), 5U);
  EXPECT_THAT(map_svg(map, ColourBy::kClass), HasSubstr("east:" + io::escape_markup("<script>&")));
  EXPECT_THAT(map_svg(map, ColourBy::kClass), testing::Not(HasSubstr("<script")));
}

}  // namespace
}  // namespace ludovec
