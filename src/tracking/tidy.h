// Mends and breaks trails where only the whole clip can tell.
#pragma once

#include "tracking/cast.h"

namespace ludovec::tracking {

/// Joins a trail that leaves by one edge to its like that enters by the opposite one.
void join_wrapped(Cast& cast);

/// The frames at which so many lasting entities come and go at once that play has started afresh.
std::vector<int> find_restarts(const Cast& cast);

}  // namespace ludovec::tracking
