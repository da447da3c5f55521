#include "remix/playtest.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "ludovec/engine.h"
#include "remix/traits.h"
#include "rules/geometry.h"

namespace ludovec {
namespace remixing {
namespace {

constexpr int kLongestHold = 12;
// The player has this many steps to show that a button moves it, and must be there for this share
// of the minute.
constexpr int kResponseSteps = 40;
constexpr double kPlayerPresence = 0.5;
constexpr double kNewcomerPresence = 0.02;
// Things are allowed a few steps outside on their way in or out.
constexpr double kMostTimeOutside = 0.1;
// A class has run wild with this many times as many as at the start or in its clips, and this many.
constexpr int kWildGrowth = 2;
constexpr int kWildCount = 64;

struct ClassRecord {
  int sightings = 0;
  int outside = 0;
  int steps_present = 0;
  int most = 0;
};

struct Record {
  std::vector<ClassRecord> classes;
  int steps_with_player = 0;
  bool player_moved_late = false;
  int meetings = 0;
  int newcomer_meetings = 0;
};

std::vector<Box> player_boxes(const Engine& engine) {
  std::vector<Box> boxes;
  for (const Sighting& entity : engine.entities()) {
    if (engine.game().profiles[entity.cls].player) boxes.push_back(entity.box());
  }
  return boxes;
}

// With the same dice, does holding some action take the player elsewhere than holding none?
bool buttons_move_player(Engine& engine, std::uint64_t seed) {
  const auto path_under = [&](const std::string& action) {
    engine.reset(seed);
    std::vector<std::vector<Box>> path;
    for (int step = 0; step < kResponseSteps; ++step) {
      engine.step(action);
      path.push_back(player_boxes(engine));
    }
    return path;
  };
  const auto idle = path_under("NOOP");
  const auto alike = [](const auto& a, const auto& b) { return a.empty() || b.empty() || a == b; };
  return std::ranges::any_of(engine.game().actions, [&](const std::string& action) {
    return !std::ranges::equal(path_under(action), idle, alike);
  });
}

void record_entities(const Engine& engine, Record& record) {
  std::vector<int> counts(record.classes.size());
  for (const Sighting& entity : engine.entities()) {
    ClassRecord& tally = record.classes[entity.cls];
    ++tally.sightings;
    tally.outside +=
        static_cast<int>(rules::gap_between(entity.box(), screen_of(engine.game())) >= 0);
    tally.steps_present += static_cast<int>(counts[entity.cls] == 0);
    tally.most = std::max(tally.most, ++counts[entity.cls]);
  }
}

Record play(Engine& engine, int newcomer, std::uint64_t seed) {
  const Game& game = engine.game();
  Record record{std::vector<ClassRecord>(game.classes.size())};
  RandomPlayer player(game.actions, seed);
  engine.reset(seed);
  std::vector<Box> before;
  for (int step = 0; step < kPlaytestSteps; ++step) {
    engine.step(player.next());
    record_entities(engine, record);
    std::vector<Box> now = player_boxes(engine);
    record.steps_with_player += static_cast<int>(!now.empty());
    record.player_moved_late |=
        4 * step >= 3 * kPlaytestSteps && now.size() == before.size() && now != before;
    before = std::move(now);
    for (const Firing& firing : engine.fired()) {
      const Rule& rule = game.rules[firing.rule];
      const int other = touched_class(rule);
      if (other == kNoClass) continue;
      ++record.meetings;
      record.newcomer_meetings += static_cast<int>(rule.cls == newcomer || other == newcomer);
    }
  }
  return record;
}

// Each of these gives a fault as a sentence, or nothing.

std::string player_fault(Engine& engine, const Record& record, std::uint64_t seed) {
  if (std::ranges::none_of(engine.game().profiles, &ClassProfile::player))
    return "There is no player.";
  if (record.steps_with_player < kPlayerPresence * kPlaytestSteps)
    return "The player is gone for most of the time.";
  if (!buttons_move_player(engine, seed)) return "No button moves the player.";
  return record.player_moved_late ? "" : "The player gets stuck.";
}

std::string screen_fault(const Game& game, const Record& record) {
  for (std::size_t cls = 0; cls < game.classes.size(); ++cls) {
    const ClassRecord& tally = record.classes[cls];
    if (game.classes[cls].hud || tally.outside <= kMostTimeOutside * tally.sightings) continue;
    return fmt::format("{} strays off the screen.", game.classes[cls].name);
  }
  return "";
}

std::string growth_fault(const Game& game, const Record& record) {
  for (int cls = 0; std::cmp_less(cls, game.classes.size()); ++cls) {
    const int usual = std::max(count_at_start(game, cls), game.profiles[cls].bounds.most);
    const int most = record.classes[cls].most;
    if (most <= kWildCount || most / kWildGrowth <= usual) continue;
    return fmt::format("{} multiplies to {} at once.", game.classes[cls].name, most);
  }
  return "";
}

std::string newcomer_fault(const Game& game, const Record& record, int newcomer) {
  if (newcomer == kNoClass ||
      record.classes[newcomer].steps_present >= kNewcomerPresence * kPlaytestSteps)
    return "";
  return fmt::format("{} hardly ever shows up.", game.classes[newcomer].name);
}

}  // namespace

RandomPlayer::RandomPlayer(std::vector<std::string> actions, std::uint64_t seed)
    : actions_(std::move(actions)), dice_(seed) {
  if (actions_.empty()) actions_.emplace_back("NOOP");
}

const std::string& RandomPlayer::next() {
  if (steps_left_ == 0) {
    held_ = dice_() % actions_.size();
    steps_left_ = 1 + dice_() % kLongestHold;
  }
  --steps_left_;
  return actions_[held_];
}

Playtest playtest_remix(const Game& game, int newcomer, bool needs_player, std::uint64_t seed) {
  Engine engine(game, seed);
  const Record record = play(engine, newcomer, seed);
  Playtest result;
  const auto passes = [&](std::string fault) {
    if (fault.empty()) return true;
    result.faults.push_back(std::move(fault));
    return false;
  };
  result.player_responds = needs_player && passes(player_fault(engine, record, seed));
  result.on_screen = passes(screen_fault(game, record));
  result.bounded = passes(growth_fault(game, record));
  result.interacts = passes(record.meetings > 0 ? "" : "Nothing ever comes of two things meeting.");
  result.takes_part = passes(newcomer_fault(game, record, newcomer));
  result.meetings = record.meetings;
  result.newcomer_meetings = record.newcomer_meetings;
  return result;
}

}  // namespace remixing

Playtest playtest(const Game& game, std::uint64_t seed) {
  return remixing::playtest_remix(game, kNoClass, true, seed);
}

}  // namespace ludovec
