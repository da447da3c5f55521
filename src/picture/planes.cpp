#include "picture/planes.h"

#include <algorithm>
#include <cmath>

namespace ludovec::picture {
namespace {

// Passes of compare-and-swap over whole planes vectorise, where a sort for each pixel would not.
template <typename Value>
std::vector<Value> median_plane(std::span<const Planes* const> frames,
                                std::vector<Value> Planes::*plane) {
  std::vector<std::vector<Value>> sorted;
  for (const Planes* frame : frames) sorted.push_back(frame->*plane);
  const std::size_t size = sorted[0].size();
  for (std::size_t rank = 0; rank <= sorted.size() / 2; ++rank) {
    for (std::size_t other = rank + 1; other < sorted.size(); ++other) {
      Value* const low = sorted[rank].data();
      Value* const high = sorted[other].data();
      for (std::size_t i = 0; i < size; ++i) {
        const Value a = low[i];
        const Value b = high[i];
        low[i] = std::min(a, b);
        high[i] = std::max(a, b);
      }
    }
  }
  return sorted[sorted.size() / 2];
}

}  // namespace

Colour to_colour(Tone tone) {
  const auto channel = [&](float blue, float red) {
    return static_cast<unsigned>(
        std::clamp(std::lround(tone.luma + tone.chroma.dot({blue, red})), 0L, 255L));
  };
  return rgb(channel(0, 1.402F), channel(-0.344F, -0.714F), channel(1.772F, 0));
}

void Planes::assign(FrameView frame) {
  columns = (frame.width + 1) / 2 + 2;
  rows = (frame.height + 1) / 2 + 2;
  blue.resize(static_cast<std::size_t>(columns) * rows);
  red.resize(blue.size());
  luma.resize(4 * blue.size());
  for (int y = 0; y < frame.height; y += 2) {
    // An odd last row or column counts twice.
    const std::uint8_t* const top = frame.rgb + 3 * y * frame.width;
    const std::uint8_t* const bottom = y + 1 < frame.height ? top + 3 * frame.width : top;
    const int first = pixel_at(0, y) / 4;
    std::uint8_t* lumas = &luma[4 * first];
    std::int8_t* blues = &blue[first];
    std::int8_t* reds = &red[first];
    for (int x = 0; x < frame.width; x += 2) {
      const int second = 3 * std::min(x + 1, frame.width - 1);
      int blue_sum = 0;
      int red_sum = 0;
      for (const std::uint8_t* pixel :
           {top + 3 * x, top + second, bottom + 3 * x, bottom + second}) {
        const int value = luma_of(pixel);
        blue_sum += pixel[2] - value;
        red_sum += pixel[0] - value;
        *lumas++ = value;
      }
      *blues++ = static_cast<std::int8_t>(blue_sum * 144 / 1024);  // 1 / (4 * 1.772)
      *reds++ = static_cast<std::int8_t>(red_sum * 182 / 1024);    // 1 / (4 * 1.402)
    }
  }
}

Planes median_of(std::span<const Planes* const> frames) {
  return {frames[0]->columns, frames[0]->rows, median_plane(frames, &Planes::luma),
          median_plane(frames, &Planes::blue), median_plane(frames, &Planes::red)};
}

}  // namespace ludovec::picture
