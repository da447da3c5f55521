#include "tracking/motion.h"

#include <cmath>

namespace ludovec::tracking {
namespace {

constexpr float kNoFit = 1e6F;
constexpr int kSettledNotes = 24;
constexpr int kRareHabit =
    24;  // One that is this much rarer than all together may be a wrong link.

float shift_of(int from, int from_size, int to, int to_size, float expected) {
  const auto near_edge = static_cast<float>(to - from);
  const float far_edge = near_edge + static_cast<float>(to_size - from_size);
  return std::clamp(expected, std::min(near_edge, far_edge), std::max(near_edge, far_edge));
}

}  // namespace

bool Velocity::resembles(Velocity other) const {
  return std::abs(x - other.x) <= 1 && std::abs(y - other.y) <= 1;
}

Velocity velocity_between(Box from, Box to, int frames, Velocity expected) {
  const auto n = static_cast<float>(frames);
  return {shift_of(from.x, from.w, to.x, to.w, expected.x * n) / n,
          shift_of(from.y, from.h, to.y, to.h, expected.y * n) / n};
}

Velocity velocity_into(const Stay* stay) {
  return velocity_between(stay[-1].box, stay->box, stay->frame - stay[-1].end() + 1, {});
}

float miss_of(Box from, Box to, int frames, Velocity velocity) {
  const float dx = velocity.x * static_cast<float>(frames);
  const float dy = velocity.y * static_cast<float>(frames);
  const float x = shift_of(from.x, from.w, to.x, to.w, dx) - dx;
  const float y = shift_of(from.y, from.h, to.y, to.h, dy) - dy;
  return std::sqrt(x * x + y * y);
}

float glancing_miss(Box from, Box to, int frames, Velocity velocity) {
  if (velocity.x == 0 || velocity.y == 0) return kNoFit;
  const Velocity actual = velocity_between(from, to, frames, velocity);
  const auto bounded = [](float value, float speed) {
    return std::clamp(value, -std::abs(speed), std::abs(speed));
  };
  return std::min(miss_of(from, to, frames, {velocity.x, bounded(actual.y, velocity.y)}),
                  miss_of(from, to, frames, {bounded(actual.x, velocity.x), velocity.y}));
}

void Habits::note(Velocity velocity) {
  for (Habit& habit : habits_) {
    if (habit.weight == 0 || !habit.velocity.resembles(velocity)) continue;
    const auto weight = static_cast<float>(std::min(++habit.weight, 8));
    habit.velocity.x += (velocity.x - habit.velocity.x) / weight;
    habit.velocity.y += (velocity.y - habit.velocity.y) / weight;
    ++kept_;
    return;
  }
  *std::ranges::min_element(habits_, {}, &Habit::weight) = {velocity, 1};
  ++broken_;
}

bool Habits::settled() const { return kept_ >= kSettledNotes && kept_ / 8 >= broken_; }

float Habits::least_miss(Box from, Box to, int frames) const {
  float least = kNoFit;
  for (const Habit& habit : habits_) {
    if (habit.weight < 2 || habit.weight < std::min(kept_ / kRareHabit, kSettledNotes)) continue;
    least = std::min(least, miss_of(from, to, frames, habit.velocity));
  }
  return least;
}

}  // namespace ludovec::tracking
