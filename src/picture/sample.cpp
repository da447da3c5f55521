#include "picture/sample.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdlib>
#include <functional>
#include <numeric>

#include "picture/planes.h"

namespace ludovec::picture {
namespace {

constexpr std::size_t kSampleFrames = 16;
constexpr std::size_t kSampleBytes = std::size_t{96} << 20;
constexpr int kSampleStride = 23;  // A prime, so as not to beat with flicker or animation.
constexpr int kOpeningFrames = 2000;
constexpr int kRowsLookedAt = 64;  // Of each frame.

// Coding leaves faint ripples; in clean art, neighbours are equal or plainly different.
constexpr int kFaintStep = 6;
constexpr double kLossyRipples = 0.2;  // Share of unequal neighbours that differ faintly.

// Dithering to a fixed palette draws from few levels of each channel, and changes at every step.
constexpr std::size_t kDitherLevels = 8;
constexpr int kDitherStep = 86;
constexpr double kDitherFlips = 0.5;  // Share of unequal neighbours that at once flip back.

constexpr int kPlainEdge = 48;  // Of luma.
constexpr float kOrdinaryRipple = 5;
constexpr float kDitherNoise = 1.5F;

// Pixel art is not all noise, and either has mostly sharp edges or few colours and no shading.
constexpr double kMostRoughness = 0.8;   // Share of pixels that differ plainly from the next.
constexpr double kLeastSharpness = 0.6;  // Share of all change in luma that is in sharp steps.
constexpr int kSharpStep = 40;
constexpr double kMostSlopes = 0.045;  // Share of pixels on gentle slopes.
constexpr int kGentleStep = 16;
constexpr int kMostCommonColours = 96;  // At four bits a channel, to cover nine tenths of a frame.

// Calls `visit` on pixels all over a frame. Each has `reach` more to its right.
template <typename Visit>
void visit_pixels(FrameView frame, int reach, Visit visit) {
  for (int y = 0; y < frame.height; y += frame.height / kRowsLookedAt + 1) {
    const std::uint8_t* const row = frame.rgb + std::size_t{3} * y * frame.width;
    for (int x = 0; x + reach < frame.width; ++x) visit(row + 3 * x);
  }
}

bool on_gentle_slope(const std::uint8_t* pixel) {
  const std::array luma{luma_of(pixel), luma_of(pixel + 6), luma_of(pixel + 12),
                        luma_of(pixel + 18)};
  const auto rises = [&](int sign) {
    return std::ranges::adjacent_find(luma, [&](int a, int b) {
             return (b - a) * sign < 1 || (b - a) * sign > kGentleStep;
           }) == luma.end();
  };
  return rises(1) || rises(-1);
}

bool looks_drawn(FrameView frame, Quality quality) {
  const int plain_step = quality == Quality::kDithered ? kDitherStep : 2 * kFaintStep;
  std::vector<int> colours(1 << 12);
  double pixels = 0;
  double slopes = 0;
  double rough = 0;
  double change = 0;
  double sharp = 0;
  visit_pixels(frame, 6, [&](const std::uint8_t* pixel) {
    pixels += 1;
    slopes += on_gentle_slope(pixel) ? 1 : 0;
    rough += difference(pixel, pixel + 3) > plain_step ? 1 : 0;
    const int step = std::abs(luma_of(pixel) - luma_of(pixel + 3));
    change += 2 * step >= kFaintStep ? step : 0;
    sharp += step >= kSharpStep ? step : 0;
    ++colours[(pixel[0] >> 4) << 8 | (pixel[1] >> 4) << 4 | pixel[2] >> 4];
  });
  if (rough > kMostRoughness * pixels) return false;
  if (sharp > kLeastSharpness * change) return true;
  const auto common = colours.begin() + kMostCommonColours;
  std::ranges::nth_element(colours, common, std::greater());
  return slopes <= kMostSlopes * pixels &&
         std::accumulate(colours.begin(), common, 0) >= 0.9 * pixels;
}

}  // namespace

Sample take_sample(FrameSource& footage, const Progress& progress) {
  Sample sample;
  const int expected = footage.expected_frames();
  const int stride =
      expected == 0 ? kSampleStride : std::min(expected / int{kSampleFrames} | 1, kSampleStride);
  for (int index = 0; index < kOpeningFrames && sample.frames.size() < kSampleFrames; ++index) {
    const std::optional<FrameView> frame = footage.next();
    if (!frame) break;
    if (index % stride != 0) continue;
    report_progress(progress, "sampling", std::ssize(sample.frames), kSampleFrames);
    sample.width = frame->width;
    sample.height = frame->height;
    const std::span bytes(frame->rgb, std::size_t{3} * frame->width * frame->height);
    if (!sample.frames.empty() && std::ranges::equal(bytes, sample.frames.back())) continue;
    sample.frames.emplace_back(bytes.begin(), bytes.end());
    if (sample.frames.size() * bytes.size() > kSampleBytes) break;
  }
  footage.rewind();
  return sample;
}

Quality quality_of(const Sample& sample) {
  double unequal = 0;
  double faint = 0;
  double flips = 0;
  std::array<std::bitset<256>, 3> levels;
  for (std::size_t frame = 0; frame < sample.frames.size(); ++frame) {
    visit_pixels(sample.view(frame), 2, [&](const std::uint8_t* pixel) {
      if (std::equal(pixel, pixel + 3, pixel + 3)) return;
      const int step = difference(pixel, pixel + 3);
      unequal += 1;
      faint += step <= kFaintStep ? 1 : 0;
      flips += step <= kDitherStep && difference(pixel + 3, pixel + 6) > 0 ? 1 : 0;
      for (int channel = 0; channel < 3; ++channel) levels[channel].set(pixel[channel]);
    });
  }
  if (faint > kLossyRipples * unequal) return Quality::kLossy;
  const bool coarse =
      std::ranges::all_of(levels, [](const auto& used) { return used.count() <= kDitherLevels; });
  return coarse && flips > kDitherFlips * unequal ? Quality::kDithered : Quality::kClean;
}

float noise_of(const Sample& sample, Quality quality) {
  // Noise gathers beside edges, where the art itself mostly runs on in one colour.
  std::vector<int> ripples{0};
  for (std::size_t frame = 0; frame < sample.frames.size(); ++frame) {
    visit_pixels(sample.view(frame), 2, [&](const std::uint8_t* pixel) {
      const int edge = std::abs(luma_of(pixel) - luma_of(pixel + 3));
      const int ripple = std::abs(luma_of(pixel + 3) - luma_of(pixel + 6));
      if (edge >= kPlainEdge && 2 * ripple < edge) ripples.push_back(ripple);
    });
  }
  const auto middle = ripples.begin() + std::ssize(ripples) / 2;
  std::ranges::nth_element(ripples, middle);
  const float least = quality == Quality::kDithered ? kDitherNoise : 1;
  return std::clamp(*middle / kOrdinaryRipple, least, 2.F);
}

bool is_pixel_art(const Sample& sample, Quality quality) {
  std::size_t drawn = 0;
  for (std::size_t frame = 0; frame < sample.frames.size(); ++frame) {
    if (looks_drawn(sample.view(frame), quality)) ++drawn;
    if (2 * drawn >= sample.frames.size()) return true;
  }
  return false;
}

}  // namespace ludovec::picture
