// From tracks to a game.
#pragma once

#include <span>
#include <string>

#include "ludovec/game.h"
#include "ludovec/progress.h"

namespace ludovec {

struct LearnOptions {
  /// The game's name. By default that of the first clip.
  std::string name;
  /// Also learn rules for scores and lives. They change without being mechanics.
  bool hud = false;
};

/// Learns one game from linked clips of it. Classes are matched by name. The same clips give the
/// same game, on any number of threads.
Game learn(std::span<const Tracks> clips, const LearnOptions& options = {},
           const Progress& progress = {});

}  // namespace ludovec
