#include <cstdlib>

#include "tracking/roles.h"

namespace ludovec::tracking {
namespace {

constexpr int kLeastTrails = 3;  // On each side of a split.
constexpr double kLeastShare = 0.08;
constexpr int kMuzzleReach = 12;

/// Rising or falling, for a trail that goes straight up or down.
Role heading_of(const Trail& trail) {
  const Point way = trail.stays.back().at() - trail.stays.front().at();
  if (std::abs(way.y) < 3 || std::abs(way.y) < 3 * std::abs(way.x)) return Role::kNone;
  if (4 * std::abs(way.y) < 3 * trail.travel()) return Role::kNone;
  return way.y < 0 ? Role::kRising : Role::kFalling;
}

/// A ball that is served by either side comes back; a shot does not.
bool goes_straight(const Trail& trail) {
  const auto length = [](Point step) { return std::abs(step.x) + std::abs(step.y); };
  int path = 0;
  for (std::size_t i = 1; i < trail.stays.size(); ++i) {
    path += length(trail.stays[i].at() - trail.stays[i - 1].at());
  }
  return 10 * length(trail.stays.back().at() - trail.stays.front().at()) >= 9 * path;
}

/// For each frame, where the player is; no box while there is none.
std::vector<Box> player_boxes(const Cast& cast) {
  std::vector<Box> boxes(cast.frames);
  for (const Trail& trail : cast.trails) {
    if (cast.roles[trail.cls] != Role::kPlayer) continue;
    int frame = trail.first();
    for (const Stay& stay : trail.stays) {
      for (; frame < stay.end(); ++frame) boxes[frame] = stay.box;
    }
  }
  return boxes;
}

bool starts_beside(const Trail& trail, Box player) {
  const Box near{player.x - kMuzzleReach, player.y - kMuzzleReach, player.w + 2 * kMuzzleReach,
                 player.h + 2 * kMuzzleReach};
  if (player.w == 0) return false;
  Box start = trail.stays.front().box;
  if (shared_area(near, start) > 0 || trail.stays.size() < 2) return shared_area(near, start) > 0;
  // A quick shot first shows a step away from the muzzle.
  const Point step = trail.stays[1].at() - trail.stays[0].at();
  start = {start.x - step.x, start.y - step.y, start.w, start.h};
  return shared_area(near, start) > 0;
}

void split_shots(Cast& cast, int cls, const std::vector<Trail*>& trails,
                 const std::vector<Box>& player) {
  const auto count = [&](const auto& holds) {
    return static_cast<double>(std::ranges::count_if(trails, holds));
  };
  const auto rises = [](const Trail* t) { return heading_of(*t) == Role::kRising; };
  const auto fired = [&](const Trail* t) { return starts_beside(*t, player[t->first()]); };
  const auto move_to = [&](Role role, const auto& holds) {
    const int split = cast.add_class(role);
    for (Trail* trail : trails) trail->cls = holds(trail) ? split : cls;
  };
  const double roaming = count([](const Trail* t) { return t->roams(); });
  const double least = std::max<double>(kLeastTrails, kLeastShare * roaming);
  const double rising = count(rises);
  const double falling = count([](const Trail* t) { return heading_of(*t) == Role::kFalling; });
  if (rising + falling >= 0.7 * roaming) {
    cast.roles[cls] = rising > falling ? Role::kRising : Role::kFalling;
    if (rising < least || falling < least) return;
    cast.roles[cls] = Role::kFalling;
    move_to(Role::kRising, [&](const Trail* t) {
      const Role heading = heading_of(*t);  // One that ends at once is known by where it starts.
      return heading == Role::kNone ? fired(t) && rising > 0 : heading == Role::kRising;
    });
    return;
  }
  const double own = count([&](const Trail* t) { return t->roams() && fired(t); });
  const double straight = count([](const Trail* t) { return t->roams() && goes_straight(*t); });
  if (straight >= 0.9 * roaming && std::min(own, roaming - own) >= std::max(least, 0.3 * roaming)) {
    move_to(Role::kPlayerShot, fired);
  }
}

}  // namespace

void split_by_conduct(Cast& cast) {
  const std::vector<Profile> profiles = profiles_of(cast);
  std::vector<std::vector<Trail*>> members(profiles.size());
  for (Trail& trail : cast.trails) members[trail.cls].push_back(&trail);
  const std::vector<Box> player = player_boxes(cast);
  for (int cls = 0; cls < std::ssize(profiles); ++cls) {
    const Profile& profile = profiles[cls];
    if (!profile.roams()) continue;
    if (cast.roles[cls] == Role::kNone && profile.sprite->plain()) {
      split_shots(cast, cls, members[cls], player);
    }
    const int idle = cast.add_class(Role::kNone);
    for (Trail* trail : members[cls]) {
      if (trail->travel() == 0 && 4 * trail->seen() > 3 * cast.frames) trail->cls = idle;
    }
  }
  cast.renumber();
}

}  // namespace ludovec::tracking
