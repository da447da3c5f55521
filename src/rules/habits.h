// What each class did next, earlier in a clip, in situations like the present one.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rules/world.h"

namespace ludovec::rules {

/// One view of an entity's situation along an axis.
struct Situation {
  std::uint64_t key = 0;
  /// -1 where it is seen in a mirror, to share its past with the opposite heading.
  int mirror = 1;
};

inline constexpr std::size_t kViews = 9;
using Situations = std::array<Situation, kViews>;

/// `by_rule` is the velocity that its rules give the entity.
Situations situations_of(const World& world, const Entity& entity, Axis axis, int by_rule);

/// A count of cases, one step older. The last of it goes at once: tiny floats are slow.
constexpr float faded(float count, float share_kept) {
  constexpr float kForgotten = 0.01F;
  return count < kForgotten ? 0 : count * share_kept;
}

/// A table of bounded size, in which a new situation may displace an old one.
class Habits {
 public:
  struct Habit {
    int velocity = 0;
    float share = 0;  ///< Of the recent cases, counting one more that went otherwise.
  };
  static constexpr std::size_t kKept = 3;

  [[nodiscard]] std::array<Habit, kKept> recall(Situation situation) const;
  void note(Situation situation, int velocity);

 private:
  // The size must not follow the clip's length, or a prediction would depend on later frames.
  static constexpr std::size_t kSlots = 1 << 17;

  struct Slot {
    std::uint64_t key = 0;
    std::array<int, kKept> velocities{};
    std::array<float, kKept> counts{};
  };

  std::vector<Slot> slots_ = std::vector<Slot>(kSlots);
};

}  // namespace ludovec::rules
