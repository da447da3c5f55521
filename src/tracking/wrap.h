// Carries trails round the edges of the screen.
#pragma once

#include "tracking/cast.h"

namespace ludovec::tracking {

/// Joins a trail that leaves by one edge to its like that enters by the opposite one.
void join_wrapped(Cast& cast);

}  // namespace ludovec::tracking
