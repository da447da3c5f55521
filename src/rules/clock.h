// The game's hidden frame counter, inferred from when things speed up.
//
// Games of this kind move things on certain frames of a counter, which no clip shows and which
// stands anywhere when a clip begins. A class's beat says at which counts it speeds up. Following
// the beats tells the count, as a listener finds the bar in a piece of music.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "ludovec/game.h"

namespace ludovec::rules {

/// Numbers the beats: two for each class.
constexpr int beat_index(int cls, Axis axis) { return 2 * cls + static_cast<int>(axis); }

class Clock {
 public:
  /// `beats` by beat_index(); an empty one is ignored.
  explicit Clock(std::span<const std::vector<int>> beats);

  /// Forgets the count.
  void restart();
  /// One step on.
  void tick();
  /// Takes note that something of this class sped up along this axis in the last step.
  void hear(int beat);
  void set(int count);

  [[nodiscard]] bool listens_to(int beat) const { return !odds_[beat].empty(); }
  /// In 0..kClockPeriod - 1.
  [[nodiscard]] int count() const { return count_; }

 private:
  std::vector<std::vector<float>> odds_;  // of speeding up at each count
  std::array<float, kClockPeriod> belief_{};
  int count_ = 0;
};

}  // namespace ludovec::rules
