#include "tracking/gallery.h"

namespace ludovec::tracking {
namespace {

constexpr std::size_t kClassSprites = 48;

}  // namespace

void collect_sprites(Cast& cast, const Palette& palette, std::vector<EntityClass>& classes) {
  std::vector<std::map<Pose, std::int64_t>> frames(classes.size());
  for (const Trail& trail : cast.trails) {
    for (const Stay& stay : trail.stays) frames[trail.cls][stay.pose()] += stay.length;
  }
  std::vector<std::map<Pose, int>> index(classes.size());
  for (std::size_t cls = 0; cls < classes.size(); ++cls) {
    std::vector<std::pair<Pose, std::int64_t>> poses(frames[cls].begin(), frames[cls].end());
    std::ranges::stable_sort(poses, std::greater(), [](const auto& pose) { return pose.second; });
    if (poses.size() > kClassSprites) poses.resize(kClassSprites);
    for (const auto& [pose, count] : poses) {
      const auto [sprite, x, y, width, height] = pose;
      index[cls][pose] = static_cast<int>(classes[cls].sprites.size());
      draw(classes[cls].sprites.emplace_back(width, height),
           palette.paint(cast.dictionary[sprite].picture), {x, y});
    }
  }
  for (Trail& trail : cast.trails) {
    int last = 0;  // A pose too rare to be kept is shown as the one before it.
    for (Stay& stay : trail.stays) {
      const auto kept = index[trail.cls].find(stay.pose());
      stay.sprite = last = kept == index[trail.cls].end() ? last : kept->second;
    }
  }
}

}  // namespace ludovec::tracking
