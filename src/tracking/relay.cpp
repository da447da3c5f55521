#include "tracking/relay.h"

#include <cmath>

#include "tracking/motion.h"

namespace ludovec::tracking {
namespace {

constexpr float kLeap = 8;  // Pixels beyond any path between the velocities before and after.

class RelayFinder {
 public:
  void study(const Trail& trail) {
    for (std::size_t i = 1; i < trail.stays.size(); ++i) {
      ++times_[speeds_of(velocity_into(&trail.stays[i]))];
      times_[{}] += trail.stays[i].length - 1;
    }
  }

  /// The frames at which another thing takes over `trail`.
  [[nodiscard]] std::vector<int> handovers(const Trail& trail) const {
    std::vector<int> frames;
    for (std::size_t i = 2; i + 1 < trail.stays.size(); ++i) {
      if (leaps_into(&trail.stays[i])) frames.push_back(trail.stays[i].frame);
    }
    return frames;
  }

 private:
  static std::pair<long, long> speeds_of(Velocity v) {
    return {std::lround(std::abs(v.x)), std::lround(std::abs(v.y))};
  }

  [[nodiscard]] bool leaps_into(const Stay* stay) const {
    const Velocity before = stay[-1].length > 1 ? Velocity{} : velocity_into(stay - 1);
    const Velocity after = stay->length > 1 ? Velocity{} : velocity_into(stay + 1);
    const Velocity v = velocity_into(stay);
    const auto beyond = [](float value, float a, float b) {
      return std::abs(value - std::clamp(value, std::min(a, b), std::max(a, b)));
    };
    const float leap = std::max(beyond(v.x, before.x, after.x), beyond(v.y, before.y, after.y));
    const int frames = stay->frame - stay[-1].end() + 1;
    // Over many hidden frames, the rounding of those velocities adds up.
    if ((leap - 1) * static_cast<float>(frames) + 1 <= kLeap) return false;
    return times_.at(speeds_of(v)) <
           std::min(times_.at(speeds_of(before)), times_.at(speeds_of(after)));
  }

  std::map<std::pair<long, long>, std::int64_t> times_;  ///< Of each speed in the class.
};

}  // namespace

void split_relays(Cast& cast) {
  const std::vector<Profile> profiles = profiles_of(cast);
  const auto is_shot = [&](const Trail& trail) {
    return profiles[trail.cls].sprite->plain() && cast.roles[trail.cls] == Role::kNone;
  };
  std::vector<RelayFinder> finders(profiles.size());
  for (const Trail& trail : cast.trails) {
    if (is_shot(trail)) finders[trail.cls].study(trail);
  }
  std::vector<Trail> pieces;
  for (Trail& trail : cast.trails) {
    const std::vector<int> cuts =
        is_shot(trail) ? finders[trail.cls].handovers(trail) : std::vector<int>{};
    append_pieces(std::move(trail), cuts, pieces);
  }
  cast.trails = std::move(pieces);
}

}  // namespace ludovec::tracking
