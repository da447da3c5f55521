// The training curve of the report.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ludovec/embedding.h"

namespace ludovec::report {

/// One `<svg>` of a measure against the rows seen. Needs at least one point.
std::string curve_svg(std::span<const TrainingPoint> curve, float TrainingPoint::*measure,
                      std::string_view title);

}  // namespace ludovec::report
