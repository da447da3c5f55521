#include "rules/habits.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "random/random.h"

namespace ludovec::rules {

Situations situations_of(const World& world, const Entity& entity, Axis axis, int by_rule) {
  const MotionHistory& own = entity.on(axis);
  const MotionHistory& other = entity.on(across(axis));
  const Box box = entity.box;
  const int heading = own.heading() < 0 ? -1 : 1;
  std::uint64_t view = kViews * (2 * entity.cls + static_cast<int>(axis));
  const auto seen_as = [&](int mirror, std::initializer_list<int> parts) {
    constexpr std::uint64_t kPrime = 1'000'003;
    std::uint64_t key = ++view;
    for (const int part : parts) key = key * kPrime + part;
    return Situation{scramble(key), mirror};
  };
  const auto onward = [&](int ago) { return own.velocity(ago) * heading; };
  const auto speed = [&](int ago) { return std::abs(own.velocity(ago)); };
  const auto sideways = [&](int ago) { return std::abs(other.velocity(ago)); };
  const auto push = [&](int ago) { return world.stick(axis, ago) * heading; };
  const int told = by_rule * heading;
  return {
      seen_as(heading, {told, onward(0), onward(1)}),
      seen_as(heading, {told, onward(0), onward(1), onward(2), onward(3)}),
      seen_as(heading, {speed(0), speed(1), speed(2), speed(3), sideways(0), sideways(1),
                        sideways(2), sideways(3)}),
      seen_as(heading, {told, onward(0), push(0), push(1)}),
      seen_as(heading, {told, own.rest(), own.earlier_rest(0)}),
      seen_as(heading, {world.clock(), speed(0)}),
      seen_as(1, {by_rule, low_edge(box, axis), own.velocity()}),
      seen_as(1, {box.x, box.y, own.heading(), other.heading()}),
      seen_as(1, {box.x, box.y, box.w, box.h}),
  };
}

std::array<Habits::Habit, Habits::kKept> Habits::recall(Situation situation) const {
  const Slot& slot = slots_[situation.key % kSlots];
  std::array<Habit, kKept> habits{};
  if (slot.key != situation.key) return habits;
  const float cases = std::accumulate(slot.counts.begin(), slot.counts.end(), 1.0F);
  for (std::size_t i = 0; i < kKept; ++i) {
    habits[i] = {slot.velocities[i] * situation.mirror, slot.counts[i] / cases};
  }
  return habits;
}

void Habits::note(Situation situation, int velocity) {
  constexpr float kFading = 0.95F;
  Slot& slot = slots_[situation.key % kSlots];
  if (slot.key != situation.key) slot = {situation.key};
  velocity *= situation.mirror;
  std::size_t place = std::ranges::find(slot.velocities, velocity) - slot.velocities.begin();
  if (place == kKept) {
    place = std::ranges::min_element(slot.counts) - slot.counts.begin();
    slot.velocities[place] = velocity;
    slot.counts[place] = 0;
  }
  for (float& count : slot.counts) count = faded(count, kFading);
  ++slot.counts[place];
}

}  // namespace ludovec::rules
