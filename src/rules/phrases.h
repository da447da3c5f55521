// The parts of a rule in plain English.
#pragma once

#include <string>
#include <string_view>

#include "ludovec/game.h"

namespace ludovec::rules {

/// "its x velocity", "the gap to ball".
std::string fact_phrase(const Game& game, const Fact& fact);

/// "RIGHT is held", "it touches ball", "its x is at least 140".
std::string condition_phrase(const Game& game, const Condition& condition);

/// "moves right by 3", "reverses its x velocity". The subject is left out.
std::string motion_phrase(const Game& game, const Effect& effect, Axis axis);

/// Puts the fact's own words into `pattern`, such as its axis for {a}, and `value` for {v}.
std::string fill_in(std::string_view pattern, const Game& game, const Fact& fact, int value = 0);

/// "left" for (x, negative), "down" for (y, positive).
const char* direction_word(Axis axis, int sign);

}  // namespace ludovec::rules
