#include "rules/mends.h"

#include <algorithm>
#include <cstdlib>

namespace ludovec::rules {
namespace {

constexpr int kLongestBreak = 3;
constexpr int kMendSlack = 3;
// A quicker thing could reach so far that any newcomer would pass for it.
constexpr int kQuickestMended = 12;

bool could_go_on_as(const Timeline& clip, int row, int newcomer, int steps) {
  if (clip.previous(newcomer) != Timeline::kNoRow || clip.cls(newcomer) != clip.cls(row))
    return false;
  const Point jump = displacement(clip.box(row), clip.box(newcomer));
  return std::ranges::all_of(kAxes, [&](Axis axis) {
    const int speed = std::min(std::abs(along(clip.velocity(row), axis)), kQuickestMended);
    return std::abs(along(jump, axis)) <= steps * speed + kMendSlack;
  });
}

}  // namespace

Mends::Mends(const Timeline& clip) {
  const auto mend = [&](int row, int frame) {
    for (int steps = 1; steps <= kLongestBreak && clip.continues(frame + steps - 1); ++steps) {
      for (const int newcomer : clip.rows(frame + steps)) {
        if (!could_go_on_as(clip, row, newcomer, steps) || !heirs_.insert(newcomer).second)
          continue;
        heir_of_[row] = newcomer;
        return;
      }
    }
  };
  for (int frame = 0; frame < clip.frames(); ++frame) {
    for (const int row : clip.rows(frame)) {
      if (clip.ends_alone(row)) mend(row, frame);
    }
  }
}

int Mends::heir(int row) const {
  const auto found = heir_of_.find(row);
  return found == heir_of_.end() ? Timeline::kNoRow : found->second;
}

}  // namespace ludovec::rules
