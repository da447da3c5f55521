#include "tracking/wrap.h"

#include <cstdlib>

namespace ludovec::tracking {
namespace {

constexpr int kWrapOverlap = 80;            // Frames for which both halves may show,
constexpr int kWrapGap = 8;                 // or neither.
constexpr int kWrapDrift = 4;               // Pixels along the edge.
constexpr std::size_t kWrapStays = 4;       // Over which the way that it goes is judged,
constexpr std::size_t kSlowWrapStays = 24;  // or more, until it has moved.

/// One end of a trail, seen along one axis.
struct Crossing {
  int side = 0;  ///< -1 or 1 at the low or the high edge, moving across it; else 0.
  int along = 0;
};

Crossing crossing_of(const Trail& trail, bool leaving, bool vertical, Point screen) {
  const std::size_t last = trail.stays.size() - 1;
  const auto turned = [&](Box b) { return vertical ? Box{b.y, b.x, b.h, b.w} : b; };
  const Box outer = turned(trail.stays[leaving ? last : 0].box);
  Box inner = outer;
  for (std::size_t back = std::min(last, kWrapStays);
       inner.x == outer.x && back <= std::min(last, kSlowWrapStays); ++back) {
    inner = turned(trail.stays[leaving ? last - back : back].box);
  }
  const int size = vertical ? screen.y : screen.x;
  const int margin = vertical ? size / 8 : size / 14;  // Panels above and below take more room.
  if (outer.x < inner.x && outer.x <= margin) return {-1, outer.y};
  if (outer.x > inner.x && outer.x + outer.w >= size - margin) return {1, outer.y};
  return {};
}

void append_trail(Trail& trail, Trail& next) {
  const int end = trail.end();
  for (const Stay& stay : next.stays) {
    if (stay.end() > end) trail.stays.push_back(stay.part(std::max(stay.frame, end), stay.end()));
  }
  next.cls = -1;
}

/// Carries `trail` on once, if one of `trails`, which are in order of birth, takes over from it.
bool wrap_once(Trail& trail, Cast& cast, bool vertical) {
  const Crossing out = crossing_of(trail, true, vertical, cast.screen);
  if (out.side == 0) return false;
  auto next = std::ranges::lower_bound(
      cast.trails, std::max(trail.first() + 1, trail.end() - kWrapOverlap), {}, &Trail::first);
  for (; next != cast.trails.end() && next->first() <= trail.end() + kWrapGap; ++next) {
    if (next->cls != trail.cls || next->end() <= trail.end()) continue;
    const Crossing in = crossing_of(*next, false, vertical, cast.screen);
    if (in.side != -out.side || std::abs(in.along - out.along) > kWrapDrift) continue;
    // While both show, the newcomer is still at its edge.
    const auto across = [&](const Trail& t, int from, int to) {
      const Point step = t.at(to).at() - t.at(from).at();
      return std::abs(vertical ? step.y : step.x);
    };
    const Box size = trail.stays.back().box;
    if (next->first() < trail.end() &&
        across(*next, next->first(), trail.end() - 1) > (vertical ? size.h : size.w))
      continue;
    append_trail(trail, *next);
    return true;
  }
  return false;
}

}  // namespace

void join_wrapped(Cast& cast) {
  std::ranges::stable_sort(cast.trails, {}, &Trail::first);
  for (Trail& trail : cast.trails) {
    if (trail.cls < 0 || !trail.roams()) continue;
    while (wrap_once(trail, cast, false) || wrap_once(trail, cast, true)) {
    }
  }
  cast.renumber();
}

}  // namespace ludovec::tracking
