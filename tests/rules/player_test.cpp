// What happens to the player: steering, jumping, dying and being knocked back.
#include <gmock/gmock.h>

#include "ludovec/engine.h"
#include "ludovec/learn.h"
#include "ludovec/notation.h"
#include "rules/toy_games.h"
#include "rules/toy_recorder.h"

namespace ludovec::test {
namespace {

const Game& platformer_game() {
  static const Game game = learn(std::array{play_platformer(4000, 1)});
  return game;
}

std::optional<Sighting> player_of(const Engine& engine) {
  const auto found = std::ranges::find(engine.entities(), 0, &Sighting::cls);
  return found == engine.entities().end() ? std::nullopt : std::optional(*found);
}

// The platformer with the hero at rest at a place, and nothing else.
Engine hero_alone_at(int x, int y) {
  Game game = platformer_game();
  game.start.entities = {{.box = {x, y, 4, 6}, .age = 10, .velocities = {}}};
  return Engine(game);
}

const Rule& rule_that_says(const Game& game, const std::string& words) {
  const auto found = std::ranges::find_if(game.rules, [&](const Rule& rule) {
    return !rule.detail && rule_sentence(game, rule).starts_with(words);
  });
  return game.rules.at(found - game.rules.begin());
}

TEST(Player, JumpsOnceAndLandsWhereItStood) {
  for (const int floor : {50, 80}) {
    Engine engine = hero_alone_at(50, floor);
    int top = floor;
    for (int step = 0; step < 30; ++step) {
      engine.step(step < 10 ? "FIRE" : "NOOP");
      top = std::min<int>(top, player_of(engine).value_or(Sighting()).y);
    }
    EXPECT_EQ(floor - top, 21);
    EXPECT_EQ(player_of(engine).value_or(Sighting()).y, floor);
  }
}

TEST(Player, FallsOffTheLedge) {
  Engine engine = hero_alone_at(50, 50);
  for (int step = 0; step < 8; ++step) engine.step("LEFT");
  EXPECT_EQ(player_of(engine).value_or(Sighting()).box(), (Box{38, 50, 4, 6}));
  for (int step = 0; step < 16; ++step) engine.step("LEFT");
  EXPECT_EQ(player_of(engine).value_or(Sighting()).y, 80);
}

TEST(Player, DiesOfAHitThatTakesLongAndComesBack) {
  Game game = platformer_game();
  game.start.entities = {
      {.box = {10, 80, 4, 6}, .velocities = {}},
      {.cls = 1, .box = {30, 82, 4, 4}, .age = 2, .velocities = {{-1, 0}, {-1, 0}}}};
  Engine engine(game);
  for (int step = 0; step < 20; ++step) engine.step("NOOP");
  EXPECT_FALSE(player_of(engine));
  // The ghost is at the place where he comes back.
  for (int step = 0; step < 25; ++step) engine.step("NOOP");
  EXPECT_EQ(player_of(engine).value_or(Sighting()).id, 0);
}

TEST(Player, TrueMechanicsAreBorneOutThoughSeldomExact) {
  for (const char* words : {"hero vanishes when it is about to hit ghost", "hero moves up by 6"}) {
    const Rule& rule = rule_that_says(platformer_game(), words);
    EXPECT_LT(rule.confidence, 0.7) << words;
    EXPECT_GT(rule.borne_out, 0.9) << words;
  }
}

TEST(Player, ADeathThatIsPlayedOutCountsOnce) {
  // Each takes 30 of the 4,000 steps.
  EXPECT_THAT(rule_that_says(platformer_game(), "hero vanishes").support,
              testing::AllOf(testing::Gt(10), testing::Lt(60)));
}

TEST(Player, GoesFurtherThanItHappenedToGetButNotThroughItsBounds) {
  ToyRecorder recorder("field", {"hen", "hawk"}, 1);
  Toy hen = recorder.make({48, 90, 4, 4});
  Toy hawk = recorder.make({10, 4, 4, 4});
  for (int frame = 0; frame < 2000; ++frame, hawk.box.y = 4 + std::abs(frame % 184 - 92)) {
    recorder.show(0, hen);
    recorder.show(1, hawk);
    const bool up = recorder.press({"UP", "DOWN", "DOWN"}, 0) == "UP";
    hen.box.y = std::min(hen.box.y + (up ? -1 : 1), 90);
  }
  const Tracks clip = recorder.finish();
  ASSERT_TRUE(std::ranges::all_of(clip.rows, [](auto row) { return row.cls == 1 || row.y > 20; }));
  Engine engine(learn({&clip, 1}));
  for (const auto& [action, end] : {std::pair("UP", 4), std::pair("DOWN", 90)}) {
    for (int step = 0; step < 100; ++step) engine.step(action);
    EXPECT_EQ(player_of(engine).value_or(Sighting()).y, end);
  }
}

TEST(Player, IsTheClassThatTheTrackerNamedSo) {
  Tracks clip = play_platformer(500, 1);
  clip.classes[1].name = "player";
  const Game game = learn({&clip, 1});
  EXPECT_FALSE(game.profiles[0].player);
  EXPECT_TRUE(game.profiles[1].player);
}

TEST(Player, ItsDeathsDoNotMakeOthersStopAtRandom) {
  EXPECT_THAT(mechanics_of(platformer_game()),
              testing::Not(testing::Contains(testing::HasSubstr("at random"))));
}

TEST(Player, IsKnockedBackAndNeitherDiesNorJumps) {
  const Game game = learn(std::array{play_crossing(3000, 1)});
  std::vector<std::string> hen = mechanics_of(game);
  std::erase_if(hen, [](const std::string& sentence) { return !sentence.starts_with("hen"); });
  EXPECT_THAT(hen,
              testing::UnorderedElementsAre(
                  testing::MatchesRegex("hen moves down by 1[0-4] when it is about to hit car."),
                  "hen moves up by 2 when UP is held.", "hen moves down by 2 when DOWN is held.",
                  "hen stands still in y otherwise."));
}

TEST(Player, StartsWithTheWholeCastThoughItComesLate) {
  Tracks clip = play_invaders(1500, 1);
  // The first wave lacks a row of aliens.
  std::erase_if(clip.rows, [](const Sighting& row) { return row.id >= 1 && row.id <= 4; });
  const Game game = learn({&clip, 1});
  EXPECT_EQ(std::ranges::count(game.start.entities, 2, &StartEntity::cls), 12);
  EXPECT_EQ(std::ranges::count(game.start.entities, 0, &StartEntity::cls), 1);
}

}  // namespace
}  // namespace ludovec::test
