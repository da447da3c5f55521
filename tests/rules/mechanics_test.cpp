// Mechanics that a clip shows only in part, or among slips of a tracker.
#include <gmock/gmock.h>

#include <map>

#include "ludovec/engine.h"
#include "ludovec/learn.h"
#include "rules/toy_games.h"
#include "rules/toy_recorder.h"

namespace ludovec::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// One class of one entity at a time, which `move` takes from frame to frame.
template <typename Move>
Game learned_alone(const std::string& name, Box first, Move move) {
  ToyRecorder recorder(name, {name}, 1);
  Toy toy = recorder.make(first);
  for (int frame = 0; frame < 2000; ++frame) {
    recorder.show(0, toy);
    recorder.press({"NOOP"}, 0);
    move(toy, frame, recorder);
  }
  return learn(std::array{recorder.finish()});
}

// The places of the first class in a run without buttons.
std::vector<Point> trail_of(const Game& game, int steps) {
  Engine engine(game);
  std::vector<Point> trail;
  for (int step = 0; step < steps; ++step) {
    engine.step("NOOP");
    for (const Sighting& entity : engine.entities()) {
      if (entity.cls == 0) trail.push_back({entity.x, entity.y});
    }
  }
  return trail;
}

// A ball falls, bounces off the floor and knocks out a brick of the lowest of three rows. Each
// episode ends before it gets further.
Tracks play_bricks() {
  ToyRecorder recorder("bricks", {"ball", "brick", "floor"}, 1);
  for (int episode = 0; episode < 20; ++episode) {
    const Toy floor = recorder.make({0, 90, kToySide, 4});
    Toy ball = recorder.make({4 + 10 * (episode % 10), 60, 2, 2});
    std::vector<Toy> bricks(30);
    for (int i = 0; i < 30; ++i)
      bricks[i] = recorder.make({10 * (i % 10), 4 + 10 * (i / 10), 10, 10});
    for (int frame = 0, speed = 2; frame < 60; ++frame) {
      recorder.show(0, ball);
      for (const Toy& brick : bricks) recorder.show(1, brick);
      recorder.show(2, floor);
      recorder.press({"NOOP"}, episode);
      const Box next = {ball.box.x, ball.box.y + speed, 2, 2};
      const auto is_hit = [&](const Toy& toy) { return overlap(next, toy.box); };
      if (std::erase_if(bricks, is_hit) > 0 || is_hit(floor)) speed = -speed;
      ball.box.y += speed;
    }
  }
  return recorder.finish();
}

TEST(Mechanics, ABallGetsAtBricksThatTheClipNeverReached) {
  const Game game = learn(std::array{play_bricks()});
  const std::vector<Point> trail = trail_of(game, 400);
  EXPECT_EQ(trail.size(), 400) << "it is not lost behind them";
  EXPECT_LT(std::ranges::min(trail, {}, &Point::y).y, 10);
}

TEST(Mechanics, WhatComesInAtOneSideHeadsForTheOther) {
  int way = 1;
  const Game game =
      learned_alone("fish", {0, 40, 6, 4}, [&](Toy& fish, int, ToyRecorder& recorder) {
        fish.box.x += 2 * way;
        if (fish.box.x >= 0 && fish.box.x <= 94) return;
        way = 2 * recorder.roll(2) - 1;
        fish = recorder.make({way > 0 ? 0 : 94, 90 - fish.box.y, 6, 4});
      });
  EXPECT_THAT(
      mechanics_of(game),
      Contains(StartsWith("fish moves right by 2 when it has just appeared and its x is at most")));
  EXPECT_THAT(mechanics_of(game), Not(Contains(HasSubstr("at random"))));
}

TEST(Mechanics, AStrayBoxDoesNotMoveTheTurningPoint) {
  int way = 1;
  const Game game = learned_alone("bat", {50, 2, 6, 4}, [&](Toy& bat, int frame, ToyRecorder&) {
    if (bat.box.y >= 90 || (frame > 40 && bat.box.y <= 50)) way = -way;
    bat.box.y += 2 * way;
  });
  const std::vector<Point> trail = trail_of(game, 400);
  const auto [top, bottom] = std::ranges::minmax(std::span(trail).last(200), {}, &Point::y);
  EXPECT_EQ(top.y, 50);
  EXPECT_NEAR(bottom.y, 90, 2);
}

TEST(Mechanics, WhatStopsAndStartsKeepsItsCourse) {
  int way = 1;
  bool goes = true;
  const Game game = learned_alone("bug", {0, 40, 6, 4}, [&](Toy& bug, int, ToyRecorder& recorder) {
    if (recorder.roll(6) == 0) goes = !goes;
    if (bug.box.x + way < 0 || bug.box.x + way > 94) way = -way;
    if (goes) bug.box.x += way;
  });
  const std::vector<Point> trail = trail_of(game, 100);
  EXPECT_GT(std::abs(trail.back().x - trail.front().x), 30);
}

TEST(Mechanics, OneSlipDoesNotSetAStillThingMarching) {
  const Game game =
      learned_alone("rock", {40, 40, 6, 4}, [](Toy& rock, int frame, ToyRecorder& recorder) {
        if (frame % 300 == 200) ++rock.box.x;
        if (frame % 300 == 299) rock = recorder.make({10 + frame / 30, 40, 6, 4});
      });
  EXPECT_THAT(mechanics_of(game), Not(Contains(HasSubstr("repeats"))));
}

TEST(Mechanics, AButtonServesABallThatComesFromNowhere) {
  ToyRecorder recorder("serve", {"ball"}, 1);
  Toy ball = recorder.make({50, kToySide, 2, 2});
  for (int frame = 0; frame < 2000; ++frame) {
    const bool in_play = ball.box.y < kToySide;
    if (in_play) recorder.show(0, ball);
    ball.box.y += in_play ? 5 : 0;
    if (recorder.press({"NOOP", "NOOP", "FIRE"}, 0) == "FIRE" && !in_play)
      ball = recorder.make({50, 0, 2, 2});
  }
  EXPECT_THAT(mechanics_of(learn(std::array{recorder.finish()})),
              Contains(StartsWith("ball appears at (50, 0) when FIRE is held")));
}

TEST(Mechanics, AShotKillsTheMovingThingThatItIsSpentOn) {
  Tracks clip = play_invaders(600, 1);
  // Each hit alien is taken to linger, so that no death follows a hit.
  std::map<int, Sighting> last;
  for (const Sighting& row : clip.rows) last[row.id] = row;
  for (auto [id, row] : last) {
    for (int step = 0; row.cls == 2 && step < 30 && ++row.frame < clip.frames; ++step) {
      row.y = 0;
      clip.rows.push_back(row);
    }
  }
  std::ranges::stable_sort(clip.rows, {}, &Sighting::frame);
  EXPECT_THAT(mechanics_of(learn({&clip, 1})),
              Contains("alien vanishes when it is about to hit shot."));
}

}  // namespace
}  // namespace ludovec::test
