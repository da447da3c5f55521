// Results as HTML: one page to send to a colleague, and fragments for notebooks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "ludovec/results.h"

namespace ludovec {

struct ReportOptions {
  /// The map shows a sample of this many entity states. More take longer, and grow the file.
  std::size_t map_points = 2000;
  std::uint64_t seed = 0;
};

/// One page without scripts, which needs no other file: the evaluation, the map, the training
/// curve, and each game's classes with their sprites, rules and accuracy.
std::string report_html(const Results& results, const Progress& progress = {},
                        const ReportOptions& options = {});

/// One `<div>` with a game's classes, sprites and rules.
std::string game_html(const Game& game);

/// One `<div>` with the first `rows` rows of a table.
std::string entities_html(const EntityTable& table, std::size_t rows = 10);

}  // namespace ludovec
