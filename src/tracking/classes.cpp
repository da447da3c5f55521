#include "tracking/classes.h"

namespace ludovec::tracking {
namespace {

constexpr int kPassageRounds = 4;
constexpr std::int64_t kSurePassages = 5;  // Fewer may be wrong links,
constexpr int kFramesPerPassage = 40;      // unless the look is rare.
constexpr int kComparedClasses = 256;
constexpr int kStrayColouring = 10;  // One that is this much rarer than another may be noise.
constexpr double kRivalShare = 0.5;
constexpr int kMaxClasses = 64;
constexpr int kRareSightings = 16;
constexpr float kAbsorbedUnlikeness = 10;

/// The share of the rarer class's time for which both are on screen.
double together(const Profile& a, const Profile& b) {
  return static_cast<double>((a.when & b.when).count()) /
         static_cast<double>(std::min(a.when.count(), b.when.count()));
}

bool act_alike(const Profile& a, const Profile& b) {
  return a.roams() == b.roams() && (!a.roams() || size_ratio(a.speed(), b.speed()) >= 0.4);
}

bool same_structure(const Sprite& a, const Sprite& b) {
  if (a.build != b.build) return false;
  if (a.build == Build::kBrick) return a.outline == b.outline;
  return (a.width() >= a.height()) == (b.width() >= b.height());
}

bool is_recolouring(const Sprite& a, const Sprite& b) {
  return a.build == Build::kFree && a.outline == b.outline && a.inks != b.inks && !same_tint(a, b);
}

/// `colourings` is the number of classes with the outline of `a`.
bool one_class(const Profile& a, const Profile& b, int colourings) {
  const Sprite& one = *a.sprite;
  const Sprite& other = *b.sprite;
  if (one.build != Build::kFree || other.build != Build::kFree) return same_structure(one, other);
  if (is_recolouring(one, other)) {
    // Just two colourings, always on screen together, are opponents.
    if (one.distinctive()) return colourings > 2 || together(a, b) < kRivalShare;
    return act_alike(a, b) && together(a, b) < 0.05;
  }
  if (one.outline == other.outline && one.distinctive()) return true;
  const bool poses = one.distinctive() && other.distinctive() && one.inks == other.inks &&
                     one.width() == other.width() && one.height() == other.height() &&
                     size_ratio(one.area, other.area) >= 0.85;
  if (poses) return true;
  const double fit =
      std::min(size_ratio(one.width(), other.width()), size_ratio(one.height(), other.height()));
  const bool same_inks = one.inks[other.main_ink] && other.inks[one.main_ink] &&
                         2 * (one.inks & other.inks).count() >= (one.inks | other.inks).count();
  return (same_inks || same_tint(one, other)) && act_alike(a, b) && fit >= 0.7 &&
         size_ratio(one.area, other.area) >= 0.5;
}

/// How often trails pass between each pair of groups.
std::map<std::pair<int, int>, int> count_passages(const std::vector<Trail>& trails, Sets& groups) {
  std::map<std::pair<int, int>, int> passages;
  for (const Trail& trail : trails) {
    for (std::size_t i = 1; i < trail.stays.size(); ++i) {
      const int from = groups.root(trail.stays[i - 1].sprite);
      const int to = groups.root(trail.stays[i].sprite);
      if (from != to) ++passages[std::minmax(from, to)];
    }
  }
  return passages;
}

/// For each group, its frames in the trails of each other group.
using Visits = std::map<int, std::map<int, std::int64_t>>;

std::vector<std::pair<int, int>> choose_joins(const Visits& guest,
                                              std::span<const std::int64_t> total,
                                              const std::map<std::pair<int, int>, int>& passages,
                                              double share) {
  std::vector<std::pair<int, int>> joins;
  for (const auto& [group, hosts] : guest) {
    const auto [host, frames] = winner(hosts);
    if (static_cast<double>(frames) < share * static_cast<double>(total[group])) continue;
    const auto found = passages.find(std::minmax(group, host));
    const std::int64_t needed = std::min(kSurePassages, total[group] / kFramesPerPassage);
    if ((found == passages.end() ? 0 : found->second) >= needed) joins.emplace_back(group, host);
  }
  return joins;
}

/// The player's other lives and other poses are never on screen beside it.
bool stands_in(const Profile& a, const Profile& b) {
  return together(a, b) < 0.1 && a.sprite->build == b.sprite->build &&
         a.sprite->main_ink == b.sprite->main_ink &&
         size_ratio(a.sprite->area, b.sprite->area) >= 0.3;
}

}  // namespace

void group_by_passage(std::vector<Trail>& trails, int looks, double share) {
  Sets groups(looks);
  std::vector<std::vector<std::pair<int, int>>> frames_by_look;
  frames_by_look.reserve(trails.size());
  for (const Trail& trail : trails) {
    const std::map<int, int> frames = trail.sprites();
    frames_by_look.emplace_back(frames.begin(), frames.end());
  }
  for (int round = 0;; ++round) {
    std::vector<std::int64_t> total(looks);
    Visits guest;
    for (std::size_t t = 0; t < trails.size(); ++t) {
      std::map<int, int> by_group;
      for (const auto& [look, frames] : frames_by_look[t]) by_group[groups.root(look)] += frames;
      trails[t].cls = winner(by_group).first;
      for (const auto& [group, frames] : by_group) {
        total[group] += frames;
        if (group != trails[t].cls) guest[group][trails[t].cls] += frames;
      }
    }
    if (round == kPassageRounds) return;
    const std::vector<std::pair<int, int>> joins =
        choose_joins(guest, total, count_passages(trails, groups), share);
    if (joins.empty()) return;
    for (const auto& [group, host] : joins) groups.join(group, host);
  }
}

void join_lookalikes(Cast& cast) {
  const std::vector<Profile> profiles = profiles_of(cast);
  const int count = std::min(static_cast<int>(profiles.size()), kComparedClasses);
  std::map<std::uint64_t, std::bitset<kInks>> colourings;
  std::map<std::uint64_t, std::int64_t> commonest;
  for (const Profile& profile : std::span(profiles).first(count)) {
    const std::uint64_t outline = profile.sprite->outline;
    const std::int64_t most = commonest.try_emplace(outline, profile.seen).first->second;
    if (kStrayColouring * profile.seen >= most)
      colourings[outline][profile.sprite->main_ink] = true;
  }
  const auto belong_together = [&](int a, int b, int variants) {
    if (cast.roles[a] == cast.roles[b]) return one_class(profiles[a], profiles[b], variants);
    if (cast.roles[a] == Role::kHud || cast.roles[b] == Role::kHud) return false;
    return stands_in(profiles[a], profiles[b]) || (together(profiles[a], profiles[b]) < 0.1 &&
                                                   one_class(profiles[a], profiles[b], variants));
  };
  Sets same(profiles.size());
  std::vector<std::pair<int, int>> if_apart;  // One class, unless they share the screen.
  for (int a = 0; a < count; ++a) {
    const auto variants = static_cast<int>(colourings[profiles[a].sprite->outline].count());
    for (int b = 0; b < a; ++b) {
      if (!belong_together(a, b, variants)) continue;
      if (cast.roles[a] != cast.roles[b] ||
          (variants <= 2 && is_recolouring(*profiles[a].sprite, *profiles[b].sprite))) {
        if_apart.emplace_back(a, b);
      } else {
        same.join(a, b);
      }
    }
  }
  // Two opponents may each be in several classes so far, of which some never meet.
  std::vector<Profile> joined = profiles;
  for (int a = 0; a < count; ++a) joined[same.root(a)].when |= profiles[a].when;
  std::erase_if(if_apart, [&](const auto& pair) {
    return together(joined[same.root(pair.first)], joined[same.root(pair.second)]) >= kRivalShare;
  });
  for (const auto& [a, b] : if_apart) same.join(a, b);
  for (int a = 0; a < count; ++a) {
    if (cast.roles[a] == Role::kPlayer) cast.roles[same.root(a)] = Role::kPlayer;
  }
  cast.merge([&](int cls) { return same.root(cls); });
}

void absorb_rare_classes(Cast& cast) {
  const std::vector<Profile> profiles = profiles_of(cast);
  const std::int64_t rare = std::min(kRareSightings, cast.frames / 4);
  int common = 0;
  while (common < std::min<int>(kMaxClasses, std::ssize(profiles)) &&
         profiles[common].seen >= rare) {
    ++common;
  }
  cast.merge([&](int cls) {
    if (cls < common) return cls;
    int nearest = -1;
    float least = kAbsorbedUnlikeness;
    for (int other = 0; other < common; ++other) {
      if ((cast.roles[cls] == Role::kHud) != (cast.roles[other] == Role::kHud)) continue;
      const float cost = unlikeness(*profiles[cls].sprite, *profiles[other].sprite);
      if (cost < least && cast.roles[other] != Role::kPlayer) {
        least = cost;
        nearest = other;
      }
    }
    return nearest;
  });
}

}  // namespace ludovec::tracking
