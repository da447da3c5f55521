#include <cstdlib>

#include "tracking/roles.h"

namespace ludovec::tracking {
namespace {

constexpr double kMargin = 0.2;      // Of the height, at the top and at the bottom.
constexpr double kRim = 0.11;        // Here a display may be crossed by a rare visitor.
constexpr double kBusyShare = 0.02;  // Of the frames, in which something must move in a row,
constexpr double kBusyAtRim = 0.25;  // or in a row of the rim, for play to go on there.
constexpr std::size_t kGaugeWidths = 6;
constexpr int kPinnedSlack = 12;
constexpr double kClassShare = 0.6;
constexpr std::size_t kFieldClasses = 16;
constexpr int kFieldMembers = 3;
constexpr float kFieldUnlikeness = 3;

/// Whether a trail mostly keeps its place on the screen while the world scrolls by.
bool is_pinned(const Trail& trail, const Cast& cast) {
  if (cast.camera.empty() || trail.range().h > 2 * trail.stays.front().box.h + kPinnedSlack)
    return false;
  const Point scrolled = cast.camera[trail.end() - 1] - cast.camera[trail.first()];
  const Box range = trail.range();
  const bool at_rim =
      range.y + range.h < kMargin * cast.screen.y || range.y > (1 - kRim) * cast.screen.y;
  return at_rim && std::abs(scrolled.x) + std::abs(scrolled.y) > 2 * trail.travel();
}

/// Whether a trail is a plain bar that keeps changing its length, as a gauge of fuel or air does.
bool is_gauge(const Trail& trail, const Cast& cast) {
  if (trail.range().h != trail.stays.front().box.h) return false;
  std::map<int, int> frames_by_width;
  for (const Stay& stay : trail.stays) {
    if (cast.dictionary[stay.sprite].solid()) frames_by_width[stay.box.w] += stay.length;
  }
  return frames_by_width.size() >= kGaugeWidths &&
         2 * winner(frames_by_width).second < trail.seen();
}

bool is_in_play(const Trail& trail, const Cast& cast) {
  return trail.roams() && !is_pinned(trail, cast) && !is_gauge(trail, cast);
}

/// Whether a class is several figures that stand.
bool is_field(const Profile& profile, int frames) {
  return !profile.roams() && profile.sprite->distinctive() &&
         profile.seen >= std::int64_t{kFieldMembers} * frames;
}

/// The first and the last row in which play goes on, widened to the margins.
std::pair<int, int> rows_of_play(const Cast& cast) {
  const int height = cast.screen.y;
  std::vector<std::int64_t> visits(height + 1);
  for (const Trail& trail : cast.trails) {
    if (!is_in_play(trail, cast)) continue;
    for (const Stay& stay : trail.stays) {
      visits[std::clamp(stay.box.y, 0, height)] += stay.length;
      visits[std::clamp(stay.box.y + stay.box.h, 0, height)] -= stay.length;
    }
  }
  std::partial_sum(visits.begin(), visits.end(), visits.begin());
  const auto quiet_depth = [&](bool from_top) {
    int depth = 0;
    for (; depth < kMargin * height; ++depth) {
      const double busy = (depth < kRim * height ? kBusyAtRim : kBusyShare) * cast.frames;
      if (static_cast<double>(visits[from_top ? depth : height - 1 - depth]) > busy) break;
    }
    return depth;
  };
  return {quiet_depth(true), height - 1 - quiet_depth(false)};
}

}  // namespace

void mark_hud(Cast& cast) {
  const std::pair<int, int> play = rows_of_play(cast);
  const auto in_margin = [&](const Trail& trail) {
    const Box range = trail.range();
    const int middle = range.y + range.h / 2;
    return (middle < play.first || middle > play.second) && !is_in_play(trail, cast);
  };
  const std::vector<Profile> profiles = profiles_of(cast);
  std::vector<std::int64_t> marginal(profiles.size());
  for (const Trail& trail : cast.trails) marginal[trail.cls] += in_margin(trail) ? trail.seen() : 0;

  const auto mostly_marginal = [&](std::size_t cls) {
    return static_cast<double>(marginal[cls]) >=
           kClassShare * static_cast<double>(profiles[cls].seen);
  };
  // The last row of a field of like things may be drawn a little differently.
  std::vector<bool> of_the_field(profiles.size());
  for (std::size_t inner = 0; inner < std::min(profiles.size(), kFieldClasses); ++inner) {
    if (mostly_marginal(inner) || !is_field(profiles[inner], cast.frames)) continue;
    for (std::size_t cls = inner + 1; cls < profiles.size(); ++cls) {
      if (unlikeness(*profiles[inner].sprite, *profiles[cls].sprite) < kFieldUnlikeness) {
        of_the_field[cls] = true;
      }
    }
  }

  std::map<Ink, int> hud_of_ink;
  for (Trail& trail : cast.trails) {
    const Profile& profile = profiles[trail.cls];
    // A large digit that seldom changes is taken for a piece of wall.
    const bool digit = profile.sprite->build == Build::kWall && in_margin(trail) &&
                       !is_vast(trail.range(), 0, cast.screen);
    if (profile.sprite->build != Build::kFree && !digit) continue;
    const bool mostly = mostly_marginal(trail.cls) && !of_the_field[trail.cls];
    // Lives are often shown as copies of the player; the top row of a field of pills is no display.
    const bool copy = 5 * profile.roaming > profile.seen - marginal[trail.cls];
    const bool hud = in_margin(trail) ? mostly || copy : mostly && !copy;
    if (!hud && !digit) continue;
    const auto [entry, is_new] = hud_of_ink.try_emplace(profile.sprite->main_ink);
    if (is_new) entry->second = cast.add_class(Role::kHud);
    trail.cls = entry->second;
  }
  cast.renumber();
}

}  // namespace ludovec::tracking
