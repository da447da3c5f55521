// Drops trails that are no entities: noise, sparks, stars and bits of a moving backdrop.
#pragma once

#include <span>

#include "tracking/cast.h"

namespace ludovec::tracking {

/// Drops what shows for a frame or two and is like nothing that lasts. Needs no classes.
void drop_specks(Cast& cast);

/// Drops classes that are ornament. Tiny marks that never move or go are drawn on `background`.
/// `unrest` has, for each row, the number of frames in which the ground itself had shifted there.
void drop_ornament(Cast& cast, std::span<const int> unrest, Plane& background);

}  // namespace ludovec::tracking
