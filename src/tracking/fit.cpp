#include "tracking/fit.h"

#include <cstdlib>

namespace ludovec::tracking {
namespace {

constexpr int kAlignBudget = 400'000;      // Pixel comparisons for one pair of sprites.
constexpr double kLeastFitLikeness = 0.5;  // Pictures that are less alike say nothing of the place.

/// A picture at `at` in a clear plane. Planes of one width are compared in one long, quick loop.
Plane padded(const Plane& picture, Point at, Point size) {
  Plane plane(size.x, size.y);
  for (int y = 0; y < picture.height; ++y) {
    std::copy_n(picture.row(y), picture.width, &plane.at(at.x, at.y + y));
  }
  return plane;
}

/// 2 for each pixel in the same ink, and 1 for each in another.
int agreement(const Ink* a, const Ink* b, int count) {
  int score = 0;
  for (int i = 0; i < count; ++i) {
    const auto both = static_cast<std::uint8_t>((a[i] != kClear) & (b[i] != kClear));
    score += static_cast<std::uint8_t>(both + (both & static_cast<std::uint8_t>(a[i] == b[i])));
  }
  return score;
}

bool is_end_of(const Plane& model, const Plane& shown, Point at) {
  const Point slack{model.width - shown.width, model.height - shown.height};
  const bool side = slack.x > 0 && (at.x == 0 || at.x == slack.x);
  const bool tip = slack.y > 0 && (at.y == 0 || at.y == slack.y);
  if (slack.x < 0 || slack.y < 0 || (!side && !tip)) return false;
  for (int y = 0; y < shown.height; ++y) {
    if (!std::equal(shown.row(y), shown.row(y) + shown.width, model.row(at.y + y) + at.x)) {
      return false;
    }
  }
  return true;
}

int inked_in(const Plane& picture) {
  return static_cast<int>(std::ssize(picture.inks) - std::ranges::count(picture.inks, kClear));
}

}  // namespace

Fit fit_of(const Plane& model, const Plane& shown) {
  const Point slack{model.width - shown.width, model.height - shown.height};
  const Fit all{{std::min(0, slack.x), std::min(0, slack.y)},
                {std::max(0, slack.x), std::max(0, slack.y)}};
  const Point size{std::max(model.width, shown.width) + std::abs(slack.x),
                   std::max(model.height, shown.height) + std::abs(slack.y) + 1};
  const int count = size.x * shown.height;
  if (area_of({0, 0, std::abs(slack.x) + 1, std::abs(slack.y) + 1}) * count > kAlignBudget) {
    return all;
  }
  const Plane below = padded(model, Point{} - all.low, size);
  const Plane above = padded(shown, {}, {size.x, shown.height});
  const int perfect = 2 * inked_in(shown);
  Fit best;
  int most = -1;
  for (int y = all.low.y; y <= all.high.y; ++y) {
    for (int x = all.low.x; x <= all.high.x; ++x) {
      int score = agreement(above.row(0), below.row(y - all.low.y) + x - all.low.x, count);
      score += static_cast<int>(score == perfect && is_end_of(model, shown, {x, y}));
      if (score > most) best = {{x, y}, {x, y}};
      if (score == most) {
        best = {{std::min(best.low.x, x), best.low.y}, {std::max(best.high.x, x), y}};
      }
      most = std::max(most, score);
    }
  }
  best.cut = most > perfect;
  best.likeness = most / (0.5 * perfect + inked_in(model));
  return best.cut || best.likeness >= kLeastFitLikeness ? best : all;
}

}  // namespace ludovec::tracking
