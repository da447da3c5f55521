#include "ludovec/image.h"

#include <algorithm>

namespace ludovec {

Image to_image(FrameView frame) {
  Image image(frame.width, frame.height);
  const std::uint8_t* source = frame.rgb;
  for (Colour& pixel : image.pixels) {
    pixel = rgb(source[0], source[1], source[2]);
    source += 3;
  }
  return image;
}

void draw(Image& canvas, const Image& sprite, Point at) {
  const int right = std::min(sprite.width, canvas.width - at.x);
  const int bottom = std::min(sprite.height, canvas.height - at.y);
  for (int y = std::max(0, -at.y); y < bottom; ++y) {
    for (int x = std::max(0, -at.x); x < right; ++x) {
      const Colour pixel = sprite.at(x, y);
      if (pixel >> 24U != 0) canvas.at(at.x + x, at.y + y) = pixel;
    }
  }
}

void fill(Image& canvas, Box box, Colour colour) {
  const int right = std::min(box.x + box.w, canvas.width);
  const int bottom = std::min(box.y + box.h, canvas.height);
  for (int y = std::max(0, box.y); y < bottom; ++y) {
    for (int x = std::max(0, box.x); x < right; ++x) canvas.at(x, y) = colour;
  }
}

Image resize(const Image& image, int width, int height) {
  Image resized(width, height);
  if (image.empty()) return resized;
  const auto source_of = [](int index, int from, int to) {
    return static_cast<int>((2 * std::int64_t{index} + 1) * from / (2 * to));
  };
  std::vector<int> columns(width);
  for (int x = 0; x < width; ++x) columns[x] = source_of(x, image.width, width);
  for (int y = 0; y < height; ++y) {
    const int row = source_of(y, image.height, height);
    for (int x = 0; x < width; ++x) resized.at(x, y) = image.at(columns[x], row);
  }
  return resized;
}

}  // namespace ludovec
