// The pictures that stand for each class.
#pragma once

#include "tracking/cast.h"
#include "tracking/reel.h"

namespace ludovec::tracking {

/// Gives each of `classes` its commonest sprites, each drawn where it sits in its box. From here on
/// a stay's sprite is an index into those of its class.
void collect_sprites(Cast& cast, const Palette& palette, std::vector<EntityClass>& classes);

}  // namespace ludovec::tracking
