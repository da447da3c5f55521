#include "rules/behaviour.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

namespace ludovec::rules {
namespace {

enum ToyClass : std::int16_t { kShip, kShot, kAlien, kBomb, kRock };

struct ToyOptions {
  bool inputs = true;
  bool sideways = false;      // RIGHT moves the ship down, as it moves Pong's paddle up
  bool shuffled_ids = false;  // rocks swap ids, as slots of a console's memory do
  int scroll = 0;             // pixels a step
};

// A shooter: the ship follows the stick and fires, the alien patrols and drops bombs, rocks stay.
Tracks toy_shooter(const ToyOptions& options) {
  Tracks clip;
  clip.frames = 600;
  clip.width = 160;
  clip.height = 210;
  for (const char* name : {"ship", "shot", "alien", "bomb", "rock"})
    clip.classes.push_back({name, false, {}});
  std::mt19937 random(1);
  std::string action;
  int ship = 80;
  Point shot = {0, -1};
  Point bomb;
  int shot_id = 100;
  for (int frame = 0; frame < clip.frames; ++frame) {
    const auto add = [&](ToyClass cls, int id, Box box) {
      if (options.sideways) box = {box.y, box.x, box.h, box.w};
      clip.rows.push_back({.frame = frame, .id = id, .cls = cls});
      clip.rows.back().set_box(box);
    };
    const int alien = 20 + std::abs(frame % 200 - 100);
    bomb = frame % 30 == 0 ? Point{alien, 32} : Point{bomb.x, bomb.y + 4};
    add(kShip, 0, {ship, 190, 8, 8});
    add(kAlien, 1, {alien, 20, 8, 10});
    add(kBomb, 2, {bomb.x, bomb.y, 1, 4});
    if (shot.y >= 0) add(kShot, shot_id, {shot.x, shot.y, 1, 6});
    for (int rock = 0; rock < 3; ++rock) {
      const int id = 3 + (rock + (options.shuffled_ids ? frame : 0)) % 3;
      add(kRock, id, {30 + 40 * rock - options.scroll * frame, 100, 10, 10});
    }
    if (options.scroll != 0) clip.camera.push_back({options.scroll * frame, 0});

    if (frame % 4 == 0) action = std::array{"LEFT", "RIGHT", "FIRE", "NOOP"}[random() % 4];
    if (options.inputs) clip.inputs.actions.push_back(action);
    ship = std::clamp(ship + (action == "LEFT" ? -2 : action == "RIGHT" ? 2 : 0), 0, 150);
    shot.y -= 20;
    if (action == "FIRE" && shot.y < -20) {
      shot = {ship + 4, 184};
      ++shot_id;
    }
  }
  return clip;
}

std::map<std::string, Behaviour> measure_toy(const ToyOptions& options) {
  const Tracks clip = toy_shooter(options);
  return measure_behaviour({&clip, 1});
}

// The measures that tell roles apart, as a word such as "0110".
std::string role_of(const Behaviour& behaviour) {
  std::string role;
  for (const char* name : {"follows_buttons", "moves", "projectile", "launched_by_player"}) {
    role += behaviour.at(name) > 0.8 ? '1' : behaviour.at(name) < 0.2 ? '0' : '?';
  }
  return role;
}

void expect_roles(const ToyOptions& options) {
  const auto measures = measure_toy(options);
  EXPECT_EQ(role_of(measures.at("ship")), "1100");
  EXPECT_EQ(role_of(measures.at("shot")), "0111");
  EXPECT_EQ(role_of(measures.at("bomb")), "0110");
  EXPECT_EQ(role_of(measures.at("alien")), "0100");
  EXPECT_EQ(role_of(measures.at("rock")), "0000");
}

TEST(Behaviour, TellsTheFiveRolesApart) { expect_roles({}); }
TEST(Behaviour, FindsThePlayerWithoutInputs) { expect_roles({.inputs = false}); }
TEST(Behaviour, FindsAPlayerThatMovesAcrossTheStick) { expect_roles({.sideways = true}); }
TEST(Behaviour, IgnoresIdsThatSwapAmongStillThings) { expect_roles({.shuffled_ids = true}); }

TEST(Behaviour, SceneryStandsStillUnderAMovingCamera) {
  EXPECT_EQ(measure_toy({.scroll = 1}).at("rock").at("moves"), 0);
}

TEST(Behaviour, ClipsAreMatchedByClassName) {
  std::vector clips = {toy_shooter({}), toy_shooter({})};
  std::swap(clips[1].classes[kShip], clips[1].classes[kRock]);
  for (Sighting& row : clips[1].rows) {
    if (row.cls == kShip || row.cls == kRock) row.cls = static_cast<std::int16_t>(kRock - row.cls);
  }
  const auto measures = measure_behaviour(clips);
  EXPECT_EQ(role_of(measures.at("ship")), "1100");
  EXPECT_EQ(role_of(measures.at("rock")), "0000");
}

TEST(Behaviour, EveryMeasureIsInRangeEvenForAClassNeverSeen) {
  Tracks clip = toy_shooter({});
  clip.classes.push_back({"ghost", false, {}});
  for (const auto& [cls, behaviour] : measure_behaviour({&clip, 1})) {
    EXPECT_EQ(behaviour.size(), behaviour_names().size());
    for (const auto& [name, value] : behaviour)
      EXPECT_TRUE(value >= 0 && value <= 1) << cls << name;
  }
}

}  // namespace
}  // namespace ludovec::rules
