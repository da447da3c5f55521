// Pictures: frames of footage, sprites and backgrounds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ludovec {

struct Point {
  int x = 0;
  int y = 0;
  bool operator==(const Point&) const = default;
};

/// A rectangle of whole pixels; (x, y) is its top-left corner.
struct Box {
  int x = 0;
  int y = 0;
  int w = 0;
  int h = 0;
  bool operator==(const Box&) const = default;
};

/// 0xAABBGGRR, so red, green, blue and alpha in memory. Alpha 0 is transparent.
using Colour = std::uint32_t;

constexpr Colour rgb(unsigned red, unsigned green, unsigned blue) {
  return 0xFF000000U | blue << 16U | green << 8U | red;
}

/// Somebody else's frame: rows of packed 8-bit RGB without padding, as Gymnasium renders them.
struct FrameView {
  const std::uint8_t* rgb = nullptr;
  int width = 0;
  int height = 0;
};

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;  ///< Row by row.

  Image() = default;
  Image(int w, int h, Colour fill = 0)
      : width(w), height(h), pixels(static_cast<std::size_t>(w) * h, fill) {}

  [[nodiscard]] bool empty() const { return pixels.empty(); }
  Colour& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  [[nodiscard]] Colour at(int x, int y) const {
    return pixels[static_cast<std::size_t>(y) * width + x];
  }
  bool operator==(const Image&) const = default;
};

Image to_image(FrameView frame);

/// Draws the opaque pixels of `sprite` with its corner at `at`, clipped to the canvas.
void draw(Image& canvas, const Image& sprite, Point at);

/// Fills `box`, clipped to the canvas.
void fill(Image& canvas, Box box, Colour colour);

/// Nearest-neighbour resampling, which keeps pixel art sharp.
Image resize(const Image& image, int width, int height);

}  // namespace ludovec
