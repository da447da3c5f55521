#include "tracking/reel.h"

#include <fmt/core.h>

#include <cstring>

#include "ludovec/limits.h"
#include "tracking/scroll.h"

namespace ludovec::tracking {
namespace {

constexpr int kReelFrames = 4096;
constexpr std::size_t kReelRuns = std::size_t{12} << 20U;  // Bounds all that is held for a reel.

/// Brightness, with red and blue weighted up so that most pairs of a game's colours differ in it.
int tone_of(const std::uint8_t* pixel) { return (6 * pixel[0] + 7 * pixel[1] + 3 * pixel[2]) / 16; }

}  // namespace

int colour_distance(Colour a, Colour b) {
  int sum = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    const int gap = static_cast<int>(a >> shift & 0xFFU) - static_cast<int>(b >> shift & 0xFFU);
    sum += gap * gap;
  }
  return sum;
}

Ink Palette::ink_of(Colour colour) {
  Slot& slot = recent_[mix(0, colour) >> (64U - kSlotBits)];
  if (slot.colour == colour) return slot.ink;
  auto nearest = std::ranges::min_element(
      colours_, {}, [colour](Colour known) { return colour_distance(known, colour); });
  if (colours_.size() < kClear && (nearest == colours_.end() || *nearest != colour)) {
    nearest = colours_.insert(colours_.end(), colour);
  }
  slot = {colour, static_cast<Ink>(nearest - colours_.begin())};
  return slot.ink;
}

Image Palette::paint(const Plane& plane) const {
  Image image(plane.width, plane.height);
  std::ranges::transform(plane.inks, image.pixels.begin(), [&](Ink ink) { return colour_of(ink); });
  return image;
}

bool ReelReader::read(Reel& reel) {
  reel.first_frame = frames_;
  reel.palette = &palette_;
  reel.runs.clear();
  reel.rows.clear();
  reel.changes.clear();
  for (std::size_t held = 0; !ended_ && reel.frames() < kReelFrames && held < kReelRuns;) {
    report_progress(progress_, "tracking", frames_, footage_.expected_frames());
    const std::optional<FrameView> frame = footage_.next();
    ended_ = !frame;
    if (frame) held += append(*frame, reel);
  }
  return reel.frames() > 0;
}

std::size_t ReelReader::append(FrameView frame, Reel& reel) {
  const std::size_t stride = std::size_t{3} * frame.width;
  if (frames_ == 0) {
    now_ = Plane(frame.width, frame.height);
    last_rgb_.resize(stride * frame.height);
  }
  if (frame.width != now_.width || frame.height != now_.height) {
    throw InputError(fmt::format("{}: frame {} is {}x{}, but the first is {}x{}", footage_.name(),
                                 frames_, frame.width, frame.height, now_.width, now_.height));
  }
  if (frames_ == limits::kFrames) {
    throw InputError(fmt::format("{}: more than {} frames", footage_.name(), limits::kFrames));
  }
  reel.width = frame.width;
  reel.height = frame.height;
  before_ = now_;
  std::size_t runs = 0;
  for (int y = 0; y < frame.height; ++y) {
    const std::uint8_t* pixels = frame.rgb + stride * y;
    std::uint8_t* last = last_rgb_.data() + stride * y;
    if (reel.frames() > 0 && std::memcmp(pixels, last, stride) == 0) {
      reel.rows.push_back(reel.rows[reel.rows.size() - frame.height]);
    } else {
      std::memcpy(last, pixels, stride);
      encode_row(pixels, y, reel);
    }
    runs += reel.rows.back().count;
  }
  reel.changes.push_back(frames_ == 0 ? Change{} : compare_frames(before_, now_, last_scroll_));
  last_scroll_ = reel.changes.back().scroll;
  ++frames_;
  return runs;
}

void ReelReader::encode_row(const std::uint8_t* pixels, int y, Reel& reel) {
  constexpr int kStride = 8;  // Pixels passed at once within a run.
  const std::size_t first = reel.runs.size();
  const int width = reel.width;
  for (int x = 0, end = 1; x < width; x = end++) {
    const auto repeats = [&](int count) {
      return std::memcmp(pixels + 3 * end, pixels + 3 * (end - 1), std::size_t{3} * count) == 0;
    };
    while (end + kStride <= width && repeats(kStride)) end += kStride;
    while (end < width && repeats(1)) ++end;
    const Ink ink = palette_.ink_of(rgb(pixels[3 * x], pixels[3 * x + 1], pixels[3 * x + 2]));
    std::memset(now_.row(y) + x, tone_of(pixels + 3 * x), end - x);
    if (x > 0 && reel.runs.back().ink == ink) {
      reel.runs.back().right = static_cast<std::int16_t>(end);
    } else {
      reel.runs.emplace_back(y, x, end, ink);
    }
  }
  reel.rows.push_back(
      {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(reel.runs.size() - first)});
}

}  // namespace ludovec::tracking
