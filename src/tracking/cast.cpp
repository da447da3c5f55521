#include "tracking/cast.h"

#include <cstdlib>
#include <set>
#include <utility>

namespace ludovec::tracking {
namespace {

constexpr std::size_t kProfilePoses = 8;

}  // namespace

void Cast::renumber() {
  std::erase_if(trails, [](const Trail& trail) { return trail.cls < 0; });
  std::vector<std::int64_t> seen(roles.size());
  for (const Trail& trail : trails) seen[trail.cls] += trail.seen();
  std::vector<int> order(roles.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](int cls) { return seen[cls] == 0; });
  std::ranges::stable_sort(order, std::greater(), [&](int cls) { return seen[cls]; });
  const std::vector<Role> old_roles = std::exchange(roles, {});
  std::vector<int> number(old_roles.size());
  for (const int cls : order) number[cls] = add_class(old_roles[cls]);
  for (Trail& trail : trails) trail.cls = number[trail.cls];
}

void Cast::merge(const std::function<int(int)>& into) {
  std::vector<int> target(roles.size());
  for (int cls = 0; cls < std::ssize(target); ++cls) target[cls] = into(cls);
  for (Trail& trail : trails) trail.cls = target[trail.cls];
  renumber();
}

std::vector<Profile> profiles_of(const Cast& cast) {
  std::vector<Profile> profiles(cast.roles.size());
  std::vector<std::map<int, std::int64_t>> sprites(profiles.size());
  std::set<std::pair<int, int>> ends;
  for (const Trail& trail : cast.trails) {
    Profile& profile = profiles[trail.cls];
    const int seen = trail.seen();
    profile.endings += static_cast<int>(ends.emplace(trail.cls, trail.end()).second);
    profile.seen += seen;
    profile.roaming += trail.roams() ? seen : 0;
    Point last = trail.stays.front().at();
    for (const Stay& stay : trail.stays) {
      sprites[trail.cls][stay.sprite] += stay.length;
      const Point step = stay.at() - std::exchange(last, stay.at());
      profile.path += std::abs(step.x) + std::abs(step.y);
    }
    const auto part = [&](int frame) { return profile.when.size() * frame / cast.frames; };
    for (auto i = part(trail.first()); i <= part(trail.end() - 1); ++i) profile.when[i] = true;
  }
  for (std::size_t cls = 0; cls < profiles.size(); ++cls) {
    profiles[cls].sprites = std::ssize(sprites[cls]);
    profiles[cls].poses = winners(std::move(sprites[cls]), kProfilePoses);
    profiles[cls].sprite = &cast.dictionary[profiles[cls].poses.front()];
  }
  return profiles;
}

}  // namespace ludovec::tracking
