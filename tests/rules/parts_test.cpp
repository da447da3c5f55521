// The world's inner parts, against slow references.
#include <gmock/gmock.h>

#include <random>

#include "rules/facts.h"

namespace ludovec::rules {
namespace {

TEST(World, FindsTheNearestInACrowd) {
  Game game;
  game.classes.resize(2);
  std::mt19937 dice(1);
  const auto below = [&](int limit) { return static_cast<int>(dice() % limit); };
  std::vector<Entrant> entrants;
  entrants.reserve(300);
  for (int i = 0; i < 300; ++i)
    entrants.push_back({i % 2, {below(400), below(400), 1 + below(20), 1 + below(20)}});
  World world(game, {});
  world.restart(entrants);
  for (int index = 0; index < world.size(); ++index) {
    const Entity& subject = world.entity(index);
    int least = kFar;
    for (int other = 1; other < world.size(); other += 2) {
      if (other != index) least = std::min(least, gap_between(subject.box, entrants[other].box));
    }
    EXPECT_EQ(gap_between(subject.box, world.nearest(subject, 1)->box), least);
    EXPECT_EQ(world.gap_ahead(subject, 1), least);
  }
}

TEST(MotionHistory, ContinuesAnyPeriod) {
  for (const int period : {1, 2, 3, 7, 32}) {
    const auto velocity = [&](int step) { return step % period == 0 ? -3 : -1; };
    MotionHistory history;
    for (int step = 0; step < 200; ++step) {
      if (step >= 100) {
        ASSERT_EQ(history.rhythm(), velocity(step)) << period;
      }
      history.push(velocity(step));
    }
  }
}

TEST(Clock, FindsTheCountFromABeat) {
  std::vector<std::vector<int>> beats = {std::vector<int>(kClockPeriod)};
  beats[0][3] = beats[0][10] = 50;
  Clock clock(beats);
  for (int count = 20; count < 20 + 3 * kClockPeriod; ++count) {
    clock.tick();
    if (beats[0][count % kClockPeriod] > 0) clock.hear(0);
  }
  EXPECT_EQ(clock.count(), 19);
}

}  // namespace
}  // namespace ludovec::rules
