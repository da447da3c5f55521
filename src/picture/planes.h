// A frame as lossy video stores it: luma for each pixel, chroma for each block of 2x2.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "ludovec/image.h"

namespace ludovec::picture {

/// BT.601 luma, from 0 to 255.
constexpr int luma_of(const std::uint8_t* pixel) {
  return (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2] + 128) >> 8;
}

/// Between two RGB pixels, in the channel that differs most.
inline int difference(const std::uint8_t* a, const std::uint8_t* b) {
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

/// The blue and red colour differences, each from -128 to 127.
struct Chroma {
  float blue = 0;
  float red = 0;

  Chroma operator+(Chroma other) const { return {blue + other.blue, red + other.red}; }
  Chroma operator-(Chroma other) const { return {blue - other.blue, red - other.red}; }
  Chroma operator*(float factor) const { return {blue * factor, red * factor}; }
  void operator+=(Chroma other) { *this = *this + other; }
  [[nodiscard]] float dot(Chroma other) const { return blue * other.blue + red * other.red; }
  [[nodiscard]] float squared() const { return dot(*this); }
};

struct Tone {
  float luma = 0;
  Chroma chroma;
};

Colour to_colour(Tone tone);

/// Pixels are stored block by block within a margin of one block, so that each has neighbours and
/// the four of a block lie together: pixel `p` is in block `p / 4`, at column `p & 1` and row
/// `p >> 1 & 1` of it.
struct Planes {
  int columns = 0;  ///< Of blocks, with the margin.
  int rows = 0;
  std::vector<std::uint8_t> luma;
  std::vector<std::int8_t> blue;
  std::vector<std::int8_t> red;

  void assign(FrameView frame);

  [[nodiscard]] Chroma chroma(int block) const {
    return {static_cast<float>(blue[block]), static_cast<float>(red[block])};
  }
  [[nodiscard]] int pixel_at(int x, int y) const {
    return 4 * ((y / 2 + 1) * columns + x / 2 + 1) + 2 * (y & 1) + (x & 1);
  }

  static constexpr int left(int p) { return (p & 1) != 0 ? p - 1 : p - 3; }
  static constexpr int right(int p) { return (p & 1) != 0 ? p + 3 : p + 1; }
  [[nodiscard]] int above(int p) const { return (p & 2) != 0 ? p - 2 : p + 2 - 4 * columns; }
  [[nodiscard]] int below(int p) const { return (p & 2) != 0 ? p - 2 + 4 * columns : p + 2; }

  /// The four that share a side come first.
  [[nodiscard]] std::array<int, 8> neighbours(int p) const {
    const int up = above(p);
    const int down = below(p);
    return {left(p), right(p), up, down, left(up), right(up), left(down), right(down)};
  }
};

/// The median over time of each value, for an odd number of frames under 256.
Planes median_of(std::span<const Planes* const> frames);

}  // namespace ludovec::picture
