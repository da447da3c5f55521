// Fits a class's next velocity as a weighted sum of a few facts. That suits inertia, easing and
// scenery under a moving camera, where no one fact gives it.
#pragma once

#include <optional>
#include <span>

#include "rules/evidence.h"

namespace ludovec::rules {

/// `next` is the velocity that followed each row of the table. None where too little moves.
std::optional<Effect> fit_sum(const Evidence& evidence, Axis axis, std::span<const int> next,
                              const RowSet& rows);

}  // namespace ludovec::rules
