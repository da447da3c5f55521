// Explains blobs of touching or overlapping things by sprites that have been seen alone.
#pragma once

#include <vector>

#include "tracking/dictionary.h"

namespace ludovec::tracking {

/// Sets Sprite::parts for each of `sprites` that is better explained as several.
void untangle(Dictionary& dictionary, std::vector<int> sprites);

}  // namespace ludovec::tracking
