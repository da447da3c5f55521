// What an entity remembers of its motion along one axis.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "rules/geometry.h"

namespace ludovec::rules {

/// Timers stop here, and this is the gap to a class that is absent.
inline constexpr int kFar = 999;

/// Games move things by fractions of a pixel, or once in so many frames, so velocities repeat with
/// a period. The history scores every period on how well it fitted lately.
class MotionHistory {
 public:
  static constexpr int kLength = 32;
  static constexpr int kPauses = 3;
  static constexpr int kMomentumUnits = 3;  ///< To a pixel.

  /// A leap, as round the screen, shows as the latest velocity but is then forgotten.
  void push(int velocity);

  /// As if it had stood still for this long.
  void set_rest(int steps) { rest_ = steps; }

  [[nodiscard]] int velocity(int steps_ago = 0) const {
    return steps_ago == 0 ? velocity_ : past_[steps_ago];
  }
  [[nodiscard]] int last_move() const { return last_move_; }
  [[nodiscard]] int heading() const { return sign(last_move_); }
  [[nodiscard]] int rest() const { return rest_; }
  [[nodiscard]] int earlier_rest(int index) const { return pauses_[index]; }
  [[nodiscard]] int run() const { return run_; }
  [[nodiscard]] int steady() const { return steady_; }
  [[nodiscard]] int rhythm() const { return rhythm_; }
  [[nodiscard]] int pace() const { return pace_; }
  [[nodiscard]] int irregularity() const { return irregularity_; }

  [[nodiscard]] int coast() const { return static_cast<int>(std::lround(offset_ + drift_)); }
  [[nodiscard]] int momentum() const {
    return static_cast<int>(std::lround(kMomentumUnits * (offset_ + drift_))) * heading();
  }

 private:
  using Lanes = std::array<std::int16_t, kLength>;

  void follow_rhythm(std::int16_t velocity);
  void follow_line(float velocity);

  Lanes past_{};
  Lanes velocity_misfit_{};  // for each period, from 1
  Lanes speed_misfit_{};
  std::array<int, kPauses> pauses_{};
  int velocity_ = 0;
  unsigned steps_ = 0;
  int last_move_ = 0;
  int rest_ = 0;
  int run_ = 0;
  int steady_ = 0;
  int rhythm_ = 0;
  int pace_ = 0;
  int irregularity_ = 0;
  float offset_ = 0;  // of the smoothed position from the seen one
  float drift_ = 0;   // the smoothed velocity
};

}  // namespace ludovec::rules
