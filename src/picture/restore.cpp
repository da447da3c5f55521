#include "picture/restore.h"

#include <fmt/core.h>

#include <cstring>

#include "ludovec/limits.h"
#include "picture/stages.h"

namespace ludovec::picture {
namespace {

class Resampled : public Stage {
 public:
  Resampled(std::unique_ptr<FrameSource> source, Box crop, Point size)
      : Stage(std::move(source)),
        crop_(crop),
        size_(size),
        rgb_(std::size_t{3} * size.x * size.y) {}

 private:
  FrameView apply(FrameView frame) override {
    for (int y = 0; y < size_.y; ++y) {
      const int row = crop_.y + (2 * y + 1) * crop_.h / (2 * size_.y);
      for (int x = 0; x < size_.x; ++x) {
        const int column = crop_.x + (2 * x + 1) * crop_.w / (2 * size_.x);
        std::memcpy(&rgb_[3 * (y * size_.x + x)], frame.rgb + 3 * (row * frame.width + column), 3);
      }
    }
    return {rgb_.data(), size_.x, size_.y};
  }

  Box crop_;
  Point size_;
  std::vector<std::uint8_t> rgb_;
};

}  // namespace

std::unique_ptr<FrameSource> restore(FrameSource& footage, const TrackOptions& options,
                                     const Progress& /*progress*/) {
  auto frames = frame_range(footage, options.first_frame, options.end_frame);
  if (!options.crop && !options.size) return frames;
  const FrameView first = *frames->next();
  frames->rewind();
  const Box crop = options.crop.value_or(Box{0, 0, first.width, first.height});
  if (crop.x < 0 || crop.y < 0 || crop.w < 1 || crop.h < 1 || crop.w > first.width - crop.x ||
      crop.h > first.height - crop.y) {
    throw InputError(fmt::format("{}: the crop does not lie within its {}x{} pixels",
                                 footage.name(), first.width, first.height));
  }
  const Point size = options.size.value_or(Point{crop.w, crop.h});
  if (size.x < 1 || size.y < 1 || size.x > crop.w || size.y > crop.h) {
    throw InputError(
        fmt::format("{}: the size must be from 1x1 to {}x{}", footage.name(), crop.w, crop.h));
  }
  return std::make_unique<Resampled>(std::move(frames), crop, size);
}

}  // namespace ludovec::picture
