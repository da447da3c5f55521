// One embedding of many games, in a folder small enough to ship.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "ludovec/progress.h"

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

struct AtlasJobs {
  std::vector<std::filesystem::path> finished;  ///< The jobs' folders, in order of name.
  std::map<std::string, std::string> failed;    ///< The cause, by game.
};

/// Runs a program that has the jobs done. For each that ends, it prints one line of JSON with
/// `game`, `total`, and `folder` or `error`.
AtlasJobs run_atlas_jobs(const std::vector<std::string>& command, const Progress& progress = {});

/// Trains one model on the games of finished jobs. Writes it to `folder` with `accuracy.csv` and
/// each game's file, less its detail rules and most states and sprites. load_results() opens it.
std::vector<AtlasEntry> assemble_atlas(std::span<const std::filesystem::path> jobs,
                                       const std::filesystem::path& folder, std::uint64_t seed = 0,
                                       const Progress& progress = {});

}  // namespace ludovec
