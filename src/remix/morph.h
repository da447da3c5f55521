// A sprite between two others.
#pragma once

#include "ludovec/image.h"

namespace ludovec::remixing {

/// Both are brought to `size`; the outline and the colours lie at `weight` from `a` towards `b`.
/// The result is still pixel art: every pixel is opaque or clear.
Image morph(const Image& a, const Image& b, Point size, double weight);

}  // namespace ludovec::remixing
