#include "ludovec/engine.h"

#include <gmock/gmock.h>

#include <set>

#include "rules/toy_games.h"

namespace ludovec::test {
namespace {

std::vector<Sighting> members(const Engine& engine, const std::string& name) {
  std::vector<Sighting> found(engine.entities().begin(), engine.entities().end());
  std::erase_if(found, [&](const Sighting& entity) {
    return entity.cls != class_index(engine.game().classes, name);
  });
  return found;
}

TEST(Engine, ThePlayerMovesAndStaysOnTheScreen) {
  Engine engine(invaders_game());
  for (int step = 0; step < 80; ++step) engine.step("LEFT");
  EXPECT_EQ(members(engine, "ship").at(0).x, 0);
  for (int step = 0; step < 80; ++step) engine.step("RIGHT");
  EXPECT_EQ(members(engine, "ship").at(0).x, 92);
}

TEST(Engine, AliensMarchInStepAndDrop) {
  Engine engine(invaders_game());
  for (int step = 0; step < 40; ++step) engine.step("NOOP");
  const std::vector<Sighting> before = members(engine, "alien");
  for (int step = 0; step < 200; ++step) engine.step("NOOP");
  const std::vector<Sighting> after = members(engine, "alien");
  ASSERT_EQ(after.size(), before.size());
  std::set<std::pair<int, int>> moves;
  for (std::size_t i = 0; i < after.size(); ++i)
    moves.emplace(after[i].x - before[i].x, after[i].y - before[i].y);
  ASSERT_EQ(moves.size(), 1);
  EXPECT_GE(moves.begin()->second, 8);
}

TEST(Engine, ShotsKillAliensAndAWaveReturns) {
  Engine engine(invaders_game());
  std::set<int> killed;
  for (int step = 0; step < 3000; ++step) {
    engine.step(step / 43 % 2 == 0 ? "LEFTFIRE" : "RIGHTFIRE");
    ASSERT_LE(engine.entities().size(), 14);
    for (const Firing& firing : engine.fired()) {
      const Rule& rule = engine.game().rules[firing.rule];
      if (rule.aspect == Aspect::kVanish && engine.game().classes[rule.cls].name == "alien")
        killed.insert(firing.entity);
    }
  }
  EXPECT_GT(killed.size(), 12);
}

TEST(Engine, TheBallBouncesOffAPaddleThatFollowsIt) {
  const auto balls_served = [](bool follow) {
    Engine engine(squash_game());
    std::set<int> ids;
    for (int step = 0; step < 1500; ++step) {
      const std::vector<Sighting> ball = members(engine, "ball");
      if (!ball.empty()) ids.insert(ball[0].id);
      const bool below = !ball.empty() && ball[0].y > members(engine, "paddle").at(0).y + 20;
      engine.step(follow && below ? "DOWN" : "UP");
    }
    return ids.size();
  };
  EXPECT_LE(balls_served(true), 2);
  EXPECT_GE(balls_served(false), 8);
}

TEST(Engine, TheSeedDecidesTheRun) {
  Engine engine(squash_game());
  const auto run = [&](std::uint64_t seed) {
    engine.reset(seed);
    std::vector<Sighting> rows;
    for (int step = 0; step < 1000; ++step) {
      engine.step("UP");
      rows.insert(rows.end(), engine.entities().begin(), engine.entities().end());
    }
    return rows;
  };
  EXPECT_TRUE(run(1) == run(1));
  EXPECT_FALSE(run(1) == run(2));
}

TEST(Engine, RunsRulesWrittenByHand) {
  Engine engine(game_from_json(R"({"format_version": 1, "name": "egg", "width": 8, "height": 8,
    "classes": [{"name": "egg"}, {"name": "bird"}],
    "start": {"entities": [{"class": "egg", "box": [1, 1, 1, 1]}]},
    "rules": [
      {"class": "egg", "does": "look", "conditions": [{"fact": "age", "is": 1}],
       "outcomes": [{"size": [2, 2], "becomes": "bird"}]},
      {"class": "bird", "does": "move_x", "outcomes": [{"fact": "velocity_x", "plus": 1}]}]})"));
  for (int step = 0; step < 4; ++step) engine.step("NOOP");
  EXPECT_EQ(members(engine, "bird").at(0).box(), (Box{4, 1, 2, 2}));
}

TEST(Engine, DrawsSpritesOnTheBackground) {
  Game game = squash_game();
  game.background = Image(100, 100, rgb(0, 0, 9));
  game.classes[0].sprites = {Image(4, 40, rgb(7, 0, 0))};
  const Engine engine(game);
  const Sighting paddle = members(engine, "paddle").at(0);
  EXPECT_EQ(engine.render().at(paddle.x, paddle.y), rgb(7, 0, 0));
  EXPECT_EQ(engine.render().at(99, 0), rgb(0, 0, 9));
}

}  // namespace
}  // namespace ludovec::test
