#include "picture/restore.h"

#include <fmt/core.h>

#include "footage/replay.h"
#include "footage/sources.h"
#include "picture/stages.h"
#include "picture/unscale.h"

namespace ludovec::picture {
namespace {

class Unscaled : public Stage {
 public:
  Unscaled(std::unique_ptr<FrameSource> source, Unscaler unscale)
      : Stage(std::move(source)), unscale_(std::move(unscale)) {}

  std::optional<FrameView> next() override {
    const std::optional<FrameView> frame = read();
    return frame ? std::optional(unscale_(*frame)) : std::nullopt;
  }

 private:
  Unscaler unscale_;
};

void require_fit(const Framing& options, const Sample& sample, const std::string& name) {
  footage::require_frame_size(sample.width, sample.height, name);
  const Box crop = options.crop.value_or(Box{0, 0, sample.width, sample.height});
  if (crop.x < 0 || crop.y < 0 || crop.w < 1 || crop.h < 1 || crop.w > sample.width - crop.x ||
      crop.h > sample.height - crop.y) {
    throw InputError(fmt::format("{}: a crop of {}x{} at {},{} does not fit its {}x{} pixels", name,
                                 crop.w, crop.h, crop.x, crop.y, sample.width, sample.height));
  }
  const Point size = options.size.value_or(Point{1, 1});
  if (size.x < 1 || size.y < 1 || size.x > crop.w || size.y > crop.h) {
    throw InputError(fmt::format("{}: a size of {}x{} does not fit its {}x{} pixels", name, size.x,
                                 size.y, crop.w, crop.h));
  }
}

struct Native {
  std::unique_ptr<FrameSource> frames;
  Sample sample;
  bool untouched = true;
};

Native to_native(FrameSource& footage, const Framing& options, const Progress& progress) {
  Native native{frame_range(footage, options.first_frame, options.end_frame), {}};
  Sample& sample = native.sample = take_sample(*native.frames, progress);
  require_fit(options, sample, footage.name());
  const Grid grid = find_grid(sample, options.crop, options.size);
  native.untouched = grid.x.cells == sample.width && grid.y.cells == sample.height;
  if (native.untouched) return native;

  Unscaler unscale(grid, find_filter(sample, grid), {sample.width, sample.height});
  for (std::size_t i = 0; i < sample.frames.size(); ++i) {
    const FrameView frame = unscale(sample.view(i));
    sample.frames[i] = {frame.rgb, frame.rgb + 3 * frame.width * frame.height};
  }
  sample.width = grid.x.cells;
  sample.height = grid.y.cells;
  native.frames = std::make_unique<Unscaled>(std::move(native.frames), std::move(unscale));
  return native;
}

}  // namespace

std::unique_ptr<FrameSource> native_frames(FrameSource& footage, const Framing& options,
                                           const Progress& progress) {
  return to_native(footage, options, progress).frames;
}

std::unique_ptr<FrameSource> restore(FrameSource& footage, const Framing& options,
                                     const Progress& progress) {
  auto [frames, sample, untouched] = to_native(footage, options, progress);
  const Quality quality = quality_of(sample);
  // Whoever gives a size has said that this is pixel art.
  if (!options.size && !is_pixel_art(sample, quality)) {
    throw InputError(fmt::format(
        "{}: does not look like pixel art (flat colours, sharp edges); if it holds a 2D pixel "
        "game, give the game's crop and size",
        footage.name()));
  }
  if (quality != Quality::kClean) {
    frames = flatten(std::move(frames), noise_of(sample, quality));
  } else if (untouched) {
    return std::move(frames);
  }
  return footage::with_replay(std::move(frames));
}

}  // namespace ludovec::picture
