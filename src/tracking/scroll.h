// Tells a scrolling picture from a still one, and both from a new one.
#pragma once

#include "tracking/reel.h"

namespace ludovec::tracking {

/// The share of the picture that must change at once for it to count as another picture.
inline constexpr double kJumpShare = 0.10;

/// How `now` follows from `before`; both hold tones. `guess`, the last scroll, settles ties on
/// repeating tiles.
Change compare_frames(const Plane& before, const Plane& now, Point guess);

}  // namespace ludovec::tracking
