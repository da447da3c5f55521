// Games with their embedding: what analyze() makes, and what the report and the explorer show.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ludovec/embedding.h"
#include "ludovec/evaluation.h"
#include "ludovec/game.h"
#include "ludovec/predict.h"

namespace ludovec {

struct Results {
  std::vector<Game> games;  ///< With distinct names.
  /// For each game, held_out_score() of its clip. Empty after load_results().
  std::vector<PredictionScore> scores;
  EntityTable table;  ///< Empty for a folder without `entities.csv`, such as the atlas.
  Model model;
  std::optional<Evaluation> evaluation;  ///< Unset after load_results(), or with too few rows.
  std::vector<std::string> notes;        ///< What the user should know, one line each.
};

}  // namespace ludovec
