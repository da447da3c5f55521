#include "rules/upshot.h"

#include <algorithm>

#include "rules/mechanics.h"

namespace ludovec::rules {
namespace {

// A move or a birth may come within this many steps.
constexpr int kSoon = 3;
// Between two steps of a march.
constexpr int kLongestRest = 128;

// A step aside at a turn, which may have come with the last move before it.
bool is_sidestep(const Rule& rule) {
  return std::ranges::any_of(rule.conditions, [&](const Condition& condition) {
    const Fact& fact = condition.fact;
    return (fact.kind == FactKind::kRoom || fact.kind == FactKind::kClearance) &&
           fact.axis != axis_of(rule.aspect);
  });
}

}  // namespace

Upshot::Upshot(const Study& study, const Timeline& clip)
    : study_(study), clip_(clip), setbacks_(study.setbacks[&clip - study.clips.data()]) {}

bool Upshot::moves_as(int row, const Fate& fate, Axis axis) const {
  const Box box = clip_.box(row);
  const int way = sign(along(displacement(box, fate.box), axis));
  if (way == 0) return along(clip_.velocity(clip_.next(row)), axis) == 0;
  const auto goes_that_way = [&](int at) { return sign(along(clip_.velocity(at), axis)) == way; };
  for (int step = 0, at = clip_.next(row); step < kSoon && at != Timeline::kNoRow;
       ++step, at = clip_.next(at)) {
    if (goes_that_way(at)) return true;
  }
  if (is_sidestep(study_.game.rules[fate.rule(motion_aspect(axis))])) {
    int at = row;
    for (int rest = 0; rest < kLongestRest && clip_.previous(at) != Timeline::kNoRow &&
                       clip_.velocity(at) == Point{};
         ++rest)
      at = clip_.previous(at);
    if (goes_that_way(at)) return true;
  }
  const ClassBounds& bounds = study_.game.profiles[clip_.cls(row)].bounds;
  const bool at_edge = way < 0 ? low_edge(box, axis) <= low_edge(bounds.area, axis) + 1
                               : high_edge(box, axis) >= high_edge(bounds.area, axis) - 1;
  return at_edge && bounds.at_edge == AtEdge::kStops &&
         along(clip_.velocity(clip_.next(row)), axis) == 0;
}

bool Upshot::ends(int row) const {
  if (clip_.cls(row) == study_.player &&
      setbacks_.steps_until(clip_.clip().rows[row].frame) <= Setbacks::kLongestDelay)
    return true;
  for (int step = 0; step < kLongestDying; ++step, row = clip_.next(row)) {
    if (clip_.next(row) == Timeline::kNoRow) return clip_.continues(clip_.clip().rows[row].frame);
  }
  return false;
}

bool Upshot::appears(int cls, int frame) const {
  const auto is_new = [&](int row) {
    return clip_.previous(row) == Timeline::kNoRow && clip_.cls(row) == cls;
  };
  for (int step = 0; step < kSoon && clip_.continues(frame + step); ++step) {
    if (std::ranges::any_of(clip_.rows(frame + step + 1), is_new)) return true;
  }
  return false;
}

}  // namespace ludovec::rules
