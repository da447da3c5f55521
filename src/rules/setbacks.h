// When the player loses a life. Games show that in many ways, but in the end the player is gone for
// a while, or is put back somewhere, or comes out of a freeze, or the episode is over.
#pragma once

#include <vector>

#include "rules/mends.h"

namespace ludovec::rules {

class Setbacks {
 public:
  /// A death may be played out for this many steps after the hit.
  static constexpr int kLongestDelay = 72;

  /// `player` may be kNoClass.
  Setbacks(const Timeline& clip, const Mends& mends, int player);

  /// From this frame to the last one before the next setback; kFar at most.
  [[nodiscard]] int steps_until(int frame) const { return steps_until_[frame]; }

  /// Whether the player is absent, or will not stir again before a setback that is near. Many games
  /// stop then.
  [[nodiscard]] bool is_lull(int frame) const { return lulls_[frame]; }

 private:
  std::vector<int> steps_until_;
  std::vector<bool> lulls_;
};

}  // namespace ludovec::rules
