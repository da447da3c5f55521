// Each check must fail on a game that is broken in just that way.
#include "remix/playtest.h"

#include <gmock/gmock.h>

#include "remix/toy_games.h"

namespace ludovec::testing {
namespace {

auto only_fault(const std::string& words) {
  return ::testing::ElementsAre(::testing::HasSubstr(words));
}

TEST(Playtest, PassesSoundGames) {
  for (const Game& game : {gallery(), garden()}) {
    const Playtest test = playtest(game);
    EXPECT_THAT(test.faults, ::testing::IsEmpty());
    EXPECT_TRUE(test.player_responds && test.on_screen && test.bounded && test.interacts);
    EXPECT_EQ(test, playtest(game));
  }
}

TEST(Playtest, APlayerThatMovesByItselfDoesNotRespond) {
  Game game = gallery();
  const int cannon = class_index(game, "cannon");
  std::erase_if(game.rules, [&](const Rule& rule) { return rule.cls == cannon; });
  game.rules.push_back(
      {cannon, Aspect::kMoveX, kNoClass, {}, {{{.amount = 2}, 0.5F}, {{.amount = -2}, 0.5F}}});
  EXPECT_THAT(playtest(game).faults, only_fault("No button moves"));
}

TEST(Playtest, SeesAClassLeaveTheScreen) {
  Game game = gallery();
  const int wall = class_index(game, "wall");
  game.profiles[wall].bounds.area = {-500, 0, 1000, 100};
  game.rules.push_back({wall, Aspect::kMoveX, kNoClass, {}, {{{.amount = 1}}}});
  EXPECT_THAT(playtest(game).faults, only_fault("wall strays"));
}

TEST(Playtest, SeesAClassMultiply) {
  Game game = gallery();
  const int wall = class_index(game, "wall");
  game.profiles[wall].bounds.most = 0;
  game.rules.push_back(
      {wall, Aspect::kSpawn, kNoClass, {}, {{{.size = {10, 4}, .at = {0, 70}}, 0.1F}}});
  EXPECT_THAT(playtest(game).faults, only_fault("wall multiplies"));
}

TEST(Playtest, SeesThatNothingInteracts) {
  Game game = gallery();
  std::erase_if(game.rules, [](const Rule& rule) { return rule.aspect == Aspect::kVanish; });
  EXPECT_THAT(playtest(game).faults, only_fault("meeting"));
}

TEST(Playtest, SeesThatTheNewcomerNeverComes) {
  Game game = gallery();
  const int wall = class_index(game, "wall");
  std::erase_if(game.start.entities, [&](const StartEntity& entity) { return entity.cls == wall; });
  EXPECT_THAT(remixing::playtest_remix(game, wall, true, 0).faults, only_fault("wall hardly ever"));
}

}  // namespace
}  // namespace ludovec::testing
