// Drops trails that are only pieces of another entity.
#pragma once

#include "tracking/cast.h"

namespace ludovec::tracking {

/// Drops pieces that break off an entity and never leave its box, as from a shield under fire.
void drop_fragments(Cast& cast);

/// Drops classes that are hardly seen but within larger things that move: a head, say, that lossy
/// video parts from its body.
void drop_riders(Cast& cast);

}  // namespace ludovec::tracking
