#include "remix/morph.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace ludovec::remixing {
namespace {

bool is_opaque(Colour colour) { return colour >> 24U != 0; }

// For each pixel, the city-block distance to the nearest opaque (or clear) one, and its colour.
struct Nearest {
  int distance;
  Colour colour;
};

std::vector<Nearest> nearest_pixels(const Image& image, bool opaque) {
  const int width = image.width;
  std::vector<Nearest> field;
  field.reserve(image.pixels.size());
  for (const Colour colour : image.pixels) {
    field.push_back({is_opaque(colour) == opaque ? 0 : width + image.height, colour});
  }
  const auto relax = [&](int to, int from) {
    if (field[from].distance + 1 < field[to].distance)
      field[to] = {field[from].distance + 1, field[from].colour};
  };
  const int count = static_cast<int>(field.size());
  for (int i = 0; i < count; ++i) {
    if (i % width > 0) relax(i, i - 1);
    if (i >= width) relax(i, i - width);
  }
  for (int i = count - 1; i >= 0; --i) {
    if (i % width < width - 1) relax(i, i + 1);
    if (i + width < count) relax(i, i + width);
  }
  return field;
}

// A sprite as a signed distance field, which is what lets outlines be averaged.
struct Shape {
  std::vector<Nearest> ink;
  std::vector<int> depth;  // positive inside
  double area = 0;

  explicit Shape(const Image& image) : ink(nearest_pixels(image, true)) {
    const std::vector<Nearest> clear = nearest_pixels(image, false);
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        const std::size_t i = depth.size();
        const int to_border = 1 + std::min({x, y, image.width - 1 - x, image.height - 1 - y});
        depth.push_back(std::min(clear[i].distance, to_border) - ink[i].distance);
        area += static_cast<double>(ink[i].distance == 0);
      }
    }
  }
};

Colour mixed(Colour a, Colour b, double weight) {
  std::array<unsigned, 3> channels{};
  for (unsigned i = 0; i < channels.size(); ++i) {
    const double value = std::lerp(a >> 8 * i & 0xFFU, b >> 8 * i & 0xFFU, weight);
    channels[i] = static_cast<unsigned>(std::lround(value));
  }
  return rgb(channels[0], channels[1], channels[2]);
}

}  // namespace

Image morph(const Image& a, const Image& b, Point size, double weight) {
  const Shape first(resize(a, size.x, size.y));
  const Shape second(resize(b, size.x, size.y));
  std::vector<double> depth(first.depth.size());
  std::ranges::transform(first.depth, second.depth, depth.begin(),
                         [&](int x, int y) { return std::lerp(x, y, weight); });
  // Where two shapes hardly overlap, their average has no inside. So the cut is not at 0, but at
  // the depth that keeps the average area.
  std::vector<double> ranked = depth;
  const auto area =
      std::max<std::ptrdiff_t>(1, std::lround(std::lerp(first.area, second.area, weight)));
  std::ranges::nth_element(ranked, ranked.begin() + area - 1, std::greater());
  Image result(size.x, size.y);
  for (std::size_t i = 0; i < depth.size(); ++i) {
    if (depth[i] >= ranked[area - 1])
      result.pixels[i] = mixed(first.ink[i].colour, second.ink[i].colour, weight);
  }
  return result;
}

}  // namespace ludovec::remixing
