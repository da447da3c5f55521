// Tries a game out before anybody is asked to play it.
#pragma once

#include <random>

#include "ludovec/remix.h"

namespace ludovec::remixing {

/// A minute, at the 20 steps a second of a recording.
inline constexpr int kPlaytestSteps = 1200;

/// Holds one of a game's actions for a few steps, then another.
class RandomPlayer {
 public:
  RandomPlayer(std::vector<std::string> actions, std::uint64_t seed);
  const std::string& next();

 private:
  std::vector<std::string> actions_;
  std::mt19937_64 dice_;
  std::size_t held_ = 0;
  std::uint64_t steps_left_ = 0;
};

/// As ludovec::playtest(), and also whether class `newcomer` takes part. A remix of a game that
/// had no player is not asked for one.
Playtest playtest_remix(const Game& game, int newcomer, bool needs_player, std::uint64_t seed);

}  // namespace ludovec::remixing
