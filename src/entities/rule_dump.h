// Entities out of other learners' rules, read as the paper reads them: each rule describes the
// size, velocity and position of the things that were on screen when it fired.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ludovec/entities.h"

namespace ludovec::entities {

struct RuleDump {
  EntityTable table;  ///< One row for each complete entity of each rule.
  std::size_t rules = 0;
  std::size_t incomplete = 0;  ///< Entities of a rule that lack one of the six values.
};

/// Whether text that opens like this is a dump in the paper's notation or the lab's.
bool looks_like_text_dump(std::string_view opening);

/// `source` names the text in an error, and `game` labels the rows.
RuleDump parse_text_dump(std::string_view text, std::string_view source, const std::string& game);
RuleDump parse_mechanic_maker(std::string_view json, std::string_view source,
                              const std::string& game);

}  // namespace ludovec::entities
