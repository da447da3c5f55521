// Where one sprite lies when it is laid over another.
#pragma once

#include <vector>

#include "tracking/plane.h"

namespace ludovec::tracking {

/// All offsets from `low` to `high` fit equally well.
struct Fit {
  Point low;
  Point high;
  double likeness = 0;  ///< 1 for equal pictures; 0 if they could not be fitted.
  bool cut = false;     ///< Whether it is exactly the end of the other, as at the screen's edge.
};

/// The offsets of `shown` from the corner of `model`, with the smaller inside the larger.
Fit fit_of(const Plane& model, const Plane& shown);

}  // namespace ludovec::tracking
