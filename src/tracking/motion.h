// How entities are expected to move: from a trail's own past, and from the habits of its look.
#pragma once

#include <array>
#include <vector>

#include "tracking/trail.h"

namespace ludovec::tracking {

/// Pixels a frame.
struct Velocity {
  float x = 0;
  float y = 0;

  [[nodiscard]] bool is_zero() const { return x == 0 && y == 0; }
  /// Equal but for the rounding of positions to whole pixels.
  [[nodiscard]] bool resembles(Velocity other) const;
};

/// The velocity that takes `from` to `to` in so many frames. If the box has changed size, either
/// edge may be the true one, and the answer is the one nearest to `expected`.
Velocity velocity_between(Box from, Box to, int frames, Velocity expected);

/// The velocity from the stay before, which there must be, to this one.
Velocity velocity_into(const Stay* stay);

/// How far `to` lies from where `from` would be after so many frames at `velocity`.
float miss_of(Box from, Box to, int frames, Velocity velocity);

/// As miss_of(), for something that went on along one axis, but bounced on the other at a time
/// unknown. Very large if it was not moving on both.
float glancing_miss(Box from, Box to, int frames, Velocity velocity);

/// The few velocities at which things of one look are most often seen to keep going.
class Habits {
 public:
  void note(Velocity velocity);

  /// Whether enough has been seen for a velocity that is no habit to be doubted.
  [[nodiscard]] bool settled() const;

  /// The least miss_of() over the habits; very large if there are none.
  [[nodiscard]] float least_miss(Box from, Box to, int frames) const;

 private:
  struct Habit {
    Velocity velocity;
    int weight = 0;
  };

  std::array<Habit, 6> habits_{};
  int kept_ = 0;    ///< Notes that met a habit,
  int broken_ = 0;  ///< and those that did not.
};

}  // namespace ludovec::tracking
