// Forgives the noise that is left in lossy footage where the picture scrolls or is finely textured.
#pragma once

#include <bitset>
#include <vector>

#include "tracking/reel.h"

namespace ludovec::tracking {

class Grain {
 public:
  explicit Grain(const Palette& palette);

  /// Makes `expected` agree with `pixels`, but for solid patches of colours that it has nowhere
  /// near.
  void forgive(const Plane& pixels, Plane& expected) const;

 private:
  std::vector<std::bitset<kInks>> close_;  ///< For each ink, those that noise may turn it into.
};

}  // namespace ludovec::tracking
