// The paper's Table 1: how well each method gives back entities that it has never seen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "ludovec/entities.h"
#include "ludovec/progress.h"

namespace ludovec {

/// "vae", "paper_vae", "paper_numeric_vae", "pca", "nearest_euclidean" and "nearest_jaccard".
std::vector<std::string> method_names();

struct EvalOptions {
  /// Draws the held-out tenth and seeds the training.
  std::uint64_t seed = 0;
  /// Runs, with consecutive seeds. Each has its own split and its own models.
  int runs = 1;
  /// Some of method_names(); empty for all.
  std::vector<std::string> methods;
};

struct Scores {
  double jaccard = 0;    ///< The share of the eight fields that differ.
  double euclidean = 0;  ///< Over the eight integers.
  double exact = 0;      ///< The share of rows that come back unchanged.
  bool operator==(const Scores&) const = default;
};

struct MethodResult {
  std::string name;
  std::string title;  ///< For people: "Nearest row, Euclidean".
  Scores mean;
  Scores spread;  ///< Standard deviation over the runs; 0 for one run.
  /// For each row of Evaluation::test.
  std::vector<float> jaccard;
  std::vector<float> euclidean;
  /// The paper's third claim: how often an entity lies nearer to its likeness in another game than
  /// to a less like one of its own. Only for a VAE, and for two games or more.
  std::optional<double> alike_nearer;
  bool operator==(const MethodResult&) const = default;
};

struct Evaluation {
  std::size_t rows = 0;  ///< Distinct, after downscaling.
  int downscale = 1;     ///< What all values were divided by, to fit the paper's -100..99.
  std::uint64_t seed = 0;
  int runs = 1;
  EntityTable test;  ///< The held-out rows of the first run.
  std::vector<MethodResult> methods;
  std::vector<std::string> notes;
  bool operator==(const Evaluation&) const = default;
};

/// All methods see the same rows, and none is fitted on a held-out one. Needs 10 distinct rows.
Evaluation evaluate(const EntityTable& table, const EvalOptions& options = {},
                    const Progress& progress = {});

/// The figures as cells of text, with the header first.
std::vector<std::vector<std::string>> evaluation_table(const Evaluation& evaluation);

/// The content of `eval.json`.
std::string evaluation_to_json(const Evaluation& evaluation);
void write_evaluation(const Evaluation& evaluation, const std::filesystem::path& path);

/// Each held-out entity's distances (the paper's Figure 2), as CSV, or as a picture for `.svg`.
void write_distances(const Evaluation& evaluation, const std::filesystem::path& path);

}  // namespace ludovec
