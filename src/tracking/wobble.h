// Corrects where sprites sit in their boxes, by the motion that results.
#pragma once

#include <span>

#include "tracking/trail.h"

namespace ludovec::tracking {

/// An animation that bobs makes a box jerk to and fro in step with it. This shifts each sprite
/// within the box until `trails`, which share a box, move as smoothly as they can.
void remove_wobble(std::span<Trail* const> trails);

}  // namespace ludovec::tracking
