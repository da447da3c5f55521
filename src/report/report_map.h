// The map of a set of results, as the report and the explorer show it.
#pragma once

#include "ludovec/map.h"
#include "ludovec/results.h"

namespace ludovec::report {

/// Of the entity table; or, where there is none, of the model's classes, one row for each.
EntityMap map_results(const Results& results, const MapOptions& options, const Progress& progress);

}  // namespace ludovec::report
