#include "tracking/grain.h"

namespace ludovec::tracking {
namespace {

constexpr int kNoiseDistance = 3 * 44 * 44;
constexpr int kSolidNeighbours = 5;  // Of the nine pixels round one, itself included.

template <typename Holds>
int count_round(const Plane& plane, int x, int y, Holds holds) {
  int count = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) count += static_cast<int>(holds(plane.peek(x + dx, y + dy)));
  }
  return count;
}

}  // namespace

Grain::Grain(const Palette& palette) : close_(kInks) {
  for (int a = 0; a < palette.size(); ++a) {
    for (int b = 0; b < palette.size(); ++b) {
      close_[a][b] = colour_distance(palette.colour_of(a), palette.colour_of(b)) <= kNoiseDistance;
    }
  }
}

void Grain::forgive(const Plane& pixels, Plane& expected) const {
  Plane strange(pixels.width, pixels.height, 0);
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) {
      const std::bitset<kInks>& close = close_[pixels.at(x, y)];
      if (close[expected.at(x, y)]) continue;
      if (count_round(expected, x, y, [&](Ink ink) { return close[ink]; }) == 0)
        strange.at(x, y) = 1;
    }
  }
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) {
      if (strange.at(x, y) == 0 ||
          count_round(strange, x, y, [](Ink mark) { return mark == 1; }) < kSolidNeighbours) {
        expected.at(x, y) = pixels.at(x, y);
      }
    }
  }
}

}  // namespace ludovec::tracking
