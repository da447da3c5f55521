// Facts about how motion changes, and the motions that only they describe.
#include <gmock/gmock.h>

#include <cmath>

#include "ludovec/learn.h"
#include "ludovec/predict.h"
#include "rules/facts.h"
#include "rules/toy_recorder.h"

namespace ludovec::test {
namespace {

// The value of a fact after an entity has made these moves along x.
int fact_after(const Fact& fact, const std::vector<int>& moves) {
  Game game;
  game.classes.resize(1);
  game.profiles.resize(1);
  rules::World world(game, {});
  rules::Entrant entrant{0, {500, 0, 2, 2}};
  world.restart(std::array{entrant});
  entrant.previous = 0;
  for (const int move : moves) {
    entrant.box.x += move;
    world.advance(std::array{entrant});
  }
  return rules::fact_value(fact, world, &world.entity(0));
}

TEST(Trends, ReadTheSameInAMirror) {
  const std::vector<std::pair<Fact, int>> expected = {{{FactKind::kAdvance, Axis::kX, 3}, 12},
                                                      {{FactKind::kSpeedUp, Axis::kX, 1}, 0},
                                                      {{FactKind::kSpeedUp, Axis::kX, 2}, 7},
                                                      {{FactKind::kSpeed, Axis::kX, 2}, 2},
                                                      {{FactKind::kSteady}, 1}};
  for (const auto& [fact, value] : expected) {
    EXPECT_EQ(fact_after(fact, {1, 2, 5, 5}), value) << rules::spec_of(fact.kind).name;
    EXPECT_EQ(fact_after(fact, {-1, -2, -5, -5}), value) << rules::spec_of(fact.kind).name;
  }
}

TEST(Trends, DriftCountsOnlyTheStepsThatWereLived) {
  EXPECT_EQ(fact_after({FactKind::kDrift, Axis::kX, 10}, {-2, -3}), -30);
  EXPECT_EQ(fact_after({FactKind::kDrift, Axis::kX, 2}, {9, 2, 3}), 30);
}

// One entity, whose next velocity `step` gives from its velocity and the stick.
template <typename Step>
Tracks steer(unsigned seed, Step step) {
  ToyRecorder recorder("steered", {"ship"}, seed);
  Toy ship = recorder.make({4000, 4000, 4, 4});
  Point velocity;
  for (int frame = 0; frame < 1500; ++frame) {
    recorder.show(0, ship);
    const std::string action = recorder.press({"NOOP", "LEFT", "RIGHT"}, 0);
    velocity =
        step(velocity, static_cast<int>(action == "RIGHT") - static_cast<int>(action == "LEFT"),
             recorder);
    ship.box = rules::shifted(ship.box, velocity);
  }
  return recorder.finish();
}

TEST(Trends, InertiaIsLearnedAsASum) {
  const auto glide = [](Point velocity, int stick, ToyRecorder&) {
    return Point{static_cast<int>(std::lround(0.7 * velocity.x + 6.2 * stick)), 0};
  };
  const Game game = learn(std::array{steer(1, glide)});
  const Tracks clip = steer(2, glide);
  EXPECT_GT(score_prediction(clip, predict(game, clip)).classes[0].exact, 0.97);
  EXPECT_TRUE(std::ranges::any_of(
      game.rules, [](const Rule& rule) { return !rule.outcomes[0].effect.terms.empty(); }));
}

TEST(Trends, ARuleForXCannotPeekAtItsOwnOutcome) {
  const auto stagger = [](Point, int, ToyRecorder& recorder) { return Point{recorder.roll(3), 0}; };
  const Game game = learn(std::array{steer(1, stagger)});
  ASSERT_FALSE(game.rules.empty());
  for (const Rule& rule : game.rules) {
    for (const Condition& condition : rule.conditions)
      EXPECT_FALSE(rules::tells_coming_move(condition.fact.kind));
  }
}

TEST(Trends, ARuleForYSeesTheComingXMove) {
  const Game game = game_from_json(R"({"format_version": 1, "name": "g", "width": 99, "height": 99,
    "classes": [{"name": "ship"}],
    "rules": [{"class": "ship", "does": "move_x", "outcomes": [{"velocity": -3}]},
              {"class": "ship", "does": "move_y", "outcomes": [{"fact": "coming_speed"}]}]})");
  const Tracks clip = steer(1, [](Point, int, ToyRecorder&) { return Point{}; });
  EXPECT_EQ(predict(game, clip).at(1).front().box(), (Box{3997, 4003, 4, 4}));
}

}  // namespace
}  // namespace ludovec::test
