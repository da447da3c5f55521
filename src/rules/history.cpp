#include "rules/history.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "ludovec/limits.h"
#include "rules/geometry.h"

namespace ludovec::rules {
namespace {

// A misfit fades by an eighth each step, so it stays near 8 * kMiss at most. That leaves the low
// bits of a 16-bit lane to the period, and one minimum finds the best fit with the shortest period.
constexpr int kMiss = 120;
constexpr int kPeriodBits = 5;
static_assert(MotionHistory::kLength == 1 << kPeriodBits);

template <typename Lanes>
std::int16_t update_misfits(Lanes& misfits, const Lanes& past, std::int16_t value,
                            std::int16_t round_up) {
  std::int16_t best = INT16_MAX;
  for (std::int16_t i = 0; i < MotionHistory::kLength; ++i) {
    const auto fade =
        static_cast<std::int16_t>(static_cast<std::int16_t>(misfits[i] + round_up) >> 3);
    misfits[i] = static_cast<std::int16_t>(misfits[i] - fade + (past[i] == value ? 0 : kMiss));
    best = std::min(best, static_cast<std::int16_t>(misfits[i] << kPeriodBits | i));
  }
  return best;
}

}  // namespace

void MotionHistory::follow_rhythm(std::int16_t velocity) {
  Lanes speeds;
  for (int i = 0; i < kLength; ++i) {
    speeds[i] = std::max(past_[i], static_cast<std::int16_t>(-past_[i]));
  }
  // The last of a misfit fades slowly, so that it outlasts the longest period.
  const std::int16_t round_up = ++steps_ % 4 == 0 ? 7 : 0;
  const int by_velocity = update_misfits(velocity_misfit_, past_, velocity, round_up);
  const int by_speed = update_misfits(speed_misfit_, speeds,
                                      static_cast<std::int16_t>(std::abs(velocity)), round_up);
  std::memmove(&past_[1], past_.data(), (kLength - 1) * sizeof(past_[0]));
  past_[0] = velocity;
  rhythm_ = past_[by_velocity % kLength];
  pace_ = std::abs(past_[by_speed % kLength]);
  irregularity_ = ((by_velocity >> kPeriodBits) + kMiss / 4) / (kMiss / 2);
}

// An alpha-beta filter, which starts afresh after a jolt.
void MotionHistory::follow_line(float velocity) {
  constexpr float kAlpha = 0.4F;
  constexpr float kBeta = 0.12F;
  constexpr float kJolt = 2.5F;
  constexpr float kSettled = 1e-3F;
  const float surprise = velocity - offset_ - drift_;
  const bool afresh =
      std::abs(surprise) > kJolt || std::abs(surprise) + std::abs(drift_ - velocity) < kSettled;
  offset_ = afresh ? 0 : (kAlpha - 1) * surprise;
  drift_ = afresh ? velocity : drift_ + kBeta * surprise;
}

void MotionHistory::push(int velocity) {
  constexpr int kLeap = 30;
  const bool leaps = last_move_ != 0 && std::abs(velocity - rhythm_) > kLeap &&
                     std::abs(velocity) > kLeap && velocity_ == past_[0];
  steady_ = velocity == velocity_ ? std::min(steady_ + 1, kFar) : 0;
  velocity_ = std::clamp(velocity, -limits::kCoordinate, limits::kCoordinate);
  velocity = leaps ? rhythm_ : velocity_;
  // Most entities never move along an axis, and then there is no rhythm to follow.
  if (velocity != 0 || last_move_ != 0) {
    follow_rhythm(static_cast<std::int16_t>(velocity));
    follow_line(static_cast<float>(velocity));
  }
  run_ = std::min(run_ + 1, kFar);
  if (velocity == 0) {
    rest_ = std::min(rest_ + 1, kFar);
    return;
  }
  if (sign(velocity) != sign(last_move_)) run_ = 0;
  std::shift_right(pauses_.begin(), pauses_.end(), 1);
  pauses_[0] = rest_;
  rest_ = 0;
  last_move_ = velocity;
}

}  // namespace ludovec::rules
