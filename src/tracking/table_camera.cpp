#include "tracking/table_camera.h"

#include <cmath>
#include <map>
#include <set>

#include "tracking/plane.h"

namespace ludovec::tracking {
namespace {

constexpr int kStepsPerScreen = 10;  // The camera needs at least so many frames to cross it.
constexpr std::size_t kVotersPerClass = 16;
constexpr std::size_t kMaxNeighbours = 256;
constexpr int kLeastClasses = 2;  // One class that moves as one is a formation.

using BoxesByClass = std::map<int, std::vector<Box>>;

BoxesByClass by_class(const Tracks& table, int frame) {
  BoxesByClass boxes;
  for (const Sighting& row : table.at(frame)) {
    if (table.classes[row.cls].hud || boxes[row.cls].size() == kMaxNeighbours) continue;
    boxes[row.cls].push_back(row.box());
  }
  return boxes;
}

struct Support {
  double votes = 0;
  std::set<int> classes;
};

/// The camera step that most detections agree on, give or take a pixel of jitter. A row of equal
/// tiles agrees with several steps, so a class's say grows only slowly with its numbers.
Point step_between(const BoxesByClass& before, const BoxesByClass& now, int reach) {
  std::map<std::pair<int, int>, Support> steps;
  double all_votes = 0;
  for (const auto& [cls, boxes] : now) {
    const auto earlier = before.find(cls);
    if (earlier == before.end()) continue;
    const std::size_t voters = std::min(boxes.size(), kVotersPerClass);
    const double vote = 1 / std::sqrt(static_cast<double>(voters));
    for (const Box& box : std::span(boxes).first(voters)) {
      all_votes += vote;
      for (const Box& old : earlier->second) {
        if (std::max(std::abs(old.x - box.x), std::abs(old.y - box.y)) > reach) continue;
        Support& support = steps[{old.x - box.x, old.y - box.y}];
        support.votes += vote;
        support.classes.insert(cls);
      }
    }
  }
  Point best;
  double most = all_votes / 2;
  for (const auto& [step, support] : steps) {
    Support near{0.1 * support.votes, {}};
    for (const Point d : {Point{}, Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}}) {
      const auto other = steps.find({step.first + d.x, step.second + d.y});
      if (other == steps.end()) continue;
      near.votes += other->second.votes * (d == Point{} ? 1.0 : 0.8);
      near.classes.insert(other->second.classes.begin(), other->second.classes.end());
    }
    if (near.votes > most && std::ssize(near.classes) >= kLeastClasses) {
      most = near.votes;
      best = {step.first, step.second};
    }
  }
  return best;
}

}  // namespace

std::vector<Point> estimate_camera(const Tracks& detections) {
  const int side = std::max(detections.width, detections.height);
  std::vector<Point> camera(detections.frames);
  Box range{0, 0, 1, 1};
  BoxesByClass before;
  for (int t = 0; t < detections.frames; ++t) {
    BoxesByClass now = by_class(detections, t);
    if (t > 0) camera[t] = camera[t - 1] + step_between(before, now, side / kStepsPerScreen);
    range = enclose(range, {camera[t].x, camera[t].y, 1, 1});
    before = std::move(now);
  }
  // Sprites that move together for a while do not get far.
  if (2 * std::max(range.w, range.h) < side) camera.clear();
  return camera;
}

}  // namespace ludovec::tracking
