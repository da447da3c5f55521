// The pieces of markup that the report and the notebook fragments share.
#pragma once

#include <string>
#include <vector>

#include "ludovec/game.h"
#include "ludovec/predict.h"

namespace ludovec::report {

using Cells = std::vector<std::vector<std::string>>;

/// The first row is the header. The first `text_columns` align left, the others right.
std::string table_markup(const Cells& cells, std::size_t text_columns);

/// Each class, folding open on its rules. `score` may be null.
std::string classes_markup(const Game& game, const PredictionScore* score);

std::string percent(double share);

}  // namespace ludovec::report
