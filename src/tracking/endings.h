// Where lives and episodes end, in ways that only the whole clip can tell.
#pragma once

#include <vector>

#include "tracking/cast.h"

namespace ludovec::tracking {

/// Ends a trail where it turns into sprites that are only ever seen just before a trail's end.
/// The rest becomes an explosion, so that an entity is seen to vanish when it is hit.
void split_explosions(Cast& cast);

/// The frames at which play starts afresh: many lasting entities come and go at once, or the
/// scores and lives return to what the clip began with.
std::vector<int> find_restarts(const Cast& cast);

}  // namespace ludovec::tracking
