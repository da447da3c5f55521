// Names that a person can use, and that stay the same from clip to clip.
#pragma once

#include <span>

#include "tracking/cast.h"
#include "tracking/reel.h"

namespace ludovec::tracking {

/// Names the classes, without sprites as yet: `player`, or by colour and shape. One that looks like
/// a class of `like` takes that one's name, and two that look like the same one are merged.
std::vector<EntityClass> name_classes(Cast& cast, const Palette& palette,
                                      std::span<const EntityClass> like);

}  // namespace ludovec::tracking
