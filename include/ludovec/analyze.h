// Every step at once, from clips to the paper's Table 1, and the folder that holds the results.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "ludovec/clip.h"
#include "ludovec/results.h"

namespace ludovec {

inline constexpr const char* kModelFileName = "model.safetensors";

struct AnalyzeOptions {
  ClipOptions clip;
  std::uint64_t seed = 0;
};

/// Learns from the first two thirds of `clip`, and scores one-step predictions of the last third.
PredictionScore held_out_score(const Tracks& clip, const Progress& progress = {});

/// Takes each clip as one game: tracks it and learns it, then trains and evaluates one embedding.
Results analyze(std::span<const std::filesystem::path> clips, const AnalyzeOptions& options = {},
                const Progress& progress = {});

/// Throws unless save_results() could write to `folder` without replacing one of `clips`. Call it
/// before the long work.
void check_results_folder(const std::filesystem::path& folder,
                          std::span<const std::filesystem::path> clips);

/// Writes `<game>.json`, `entities.csv`, `model.safetensors`, `eval.json` and `report.html`. They
/// take their places only once all are whole. Other files in the folder stay.
void save_results(const Results& results, const std::filesystem::path& folder,
                  const Progress& progress = {});

/// Reads a folder's model, the files of the games that the model knows, and any `entities.csv`.
Results load_results(const std::filesystem::path& folder);

}  // namespace ludovec
