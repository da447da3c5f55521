// Mends and prunes trails once the whole clip is known.
#pragma once

#include "tracking/cast.h"
#include "tracking/reel.h"

namespace ludovec::tracking {

/// Drops what shows for a frame or two and is like nothing that lasts.
void drop_specks(Cast& cast);

/// Moves tiny marks that never move or go, such as stars and lane lines, into the background.
void drop_decoration(Cast& cast, Plane& background);

/// Joins a trail that leaves by one edge to its like that enters by the opposite one.
void join_wrapped(Cast& cast);

/// The frames at which so many lasting entities come and go at once that play has started afresh.
std::vector<int> find_restarts(const Cast& cast);

}  // namespace ludovec::tracking
