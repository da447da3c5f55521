// One embedding of many games, in a folder small enough to ship.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "ludovec/clip.h"

namespace ludovec {

/// How well one game was learned. The accuracies are those of held_out_score().
struct AtlasEntry {
  std::string game;
  int classes = 0;  ///< Without the hud.
  int rules = 0;
  double exact = 0;
  double constant_velocity = 0;
};

/// One game's share of the work, for any process or machine: learns `clip`, and writes the game
/// and its entry into the folder `job`.
AtlasEntry learn_atlas_game(const std::filesystem::path& clip, const std::filesystem::path& job,
                            const Progress& progress = {});

/// Trains one model on the games of finished jobs. Writes it to `folder` with `accuracy.csv` and
/// each game's file, less its detail rules and most states and sprites. load_results() opens it.
std::vector<AtlasEntry> assemble_atlas(std::span<const std::filesystem::path> jobs,
                                       const std::filesystem::path& folder, std::uint64_t seed = 0,
                                       const Progress& progress = {});

}  // namespace ludovec
