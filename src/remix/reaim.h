// Makes a rule of one game speak of the classes of another.
#pragma once

#include <optional>

#include "remix/cast.h"

namespace ludovec::remixing {

/// `rule` of `from`, with each class replaced by its counterpart in `to`. Counts and places of
/// birth are adapted to those classes. Nothing if a class that it names has no counterpart.
std::optional<Rule> reaimed(Rule rule, const Game& from, const Game& to,
                            const Counterparts& counterparts);

/// Each class of `game` as its own counterpart.
Counterparts themselves(const Game& game);

}  // namespace ludovec::remixing
