// Parts shots that have been taken for one.
#pragma once

#include "tracking/cast.h"

namespace ludovec::tracking {

/// A shot often ends just as the next is fired, and nothing but its motion tells the two apart.
/// This cuts the trails of plain things where they leap against the way that they were going.
void split_relays(Cast& cast);

}  // namespace ludovec::tracking
