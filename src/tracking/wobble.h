// Corrects where sprites sit in their boxes, by the motion that results.
#pragma once

#include <span>

#include "tracking/trail.h"

namespace ludovec::tracking {

/// An animation that bobs makes a box jerk to and fro in step with it. This shifts each pose within
/// its box until the steps into and out of it are like the other steps of `trails`, which are of
/// one class.
void remove_wobble(std::span<Trail* const> trails);

}  // namespace ludovec::tracking
