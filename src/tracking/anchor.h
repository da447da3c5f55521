// Keeps an entity's box steady while it animates, is partly hidden or leaves the screen.
#pragma once

#include "tracking/cast.h"

namespace ludovec::tracking {

/// Gives each stay the box of its trail's usual sprite, laid over the sprite that shows.
void steady_boxes(Cast& cast);

}  // namespace ludovec::tracking
