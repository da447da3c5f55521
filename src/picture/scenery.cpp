#include "picture/scenery.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace ludovec::picture {
namespace {

constexpr int kFastestScroll = 32;     // Pixels a frame.
constexpr int kScrollRowStride = 7;    // Rows compared in the search for a scroll.
constexpr int kScrollContrast = 40;    // Of luma, for a pixel to have changed.
constexpr float kScrollShare = 0.05F;  // Of pixels; sprites alone change fewer.
constexpr int kMostTrust = 12;         // Frames for which a sprite may hide the scenery.
constexpr float kSpreadError = 1.2F;   // In tolerances, as a mean over 5x5 pixels, and
constexpr float kLoneError = 5;        // for one pixel by itself, that noise can reach.
constexpr float kMemoryRate = 0.2F;

}  // namespace

int Scenery::changes_in_row(int y, Point scroll) const {
  const int source = y + scroll.y;
  if (source < 0 || source >= size_.y) return 0;
  const std::uint8_t* const now = &luma_[y * size_.x];
  const std::uint8_t* const then = &previous_luma_[source * size_.x];
  int changes = 0;
  for (int x = std::max(-scroll.x, 0), end = size_.x - std::max(scroll.x, 0); x < end; ++x) {
    changes += std::abs(now[x] - then[x + scroll.x]) > kScrollContrast ? 1 : 0;
  }
  return changes;
}

Point Scenery::find_scroll() const {
  const auto change_at = [&](Point scroll) {
    int changes = 0;
    for (int y = 0; y < size_.y; y += kScrollRowStride) changes += changes_in_row(y, scroll);
    const int overlap = (size_.x - std::abs(scroll.x)) * (size_.y - std::abs(scroll.y));
    return 1.F * changes * kScrollRowStride / overlap;
  };
  const float still = change_at({});
  if (still < (memory_.empty() ? kScrollShare : kScrollShare / 5)) return {};

  // One axis at a time, and small steps first, as repeating tiles also fit at larger ones.
  Point best;
  float least = still;
  for (int Point::*const axis : {&Point::x, &Point::y, &Point::x}) {
    for (int step = 0; step <= std::min(kFastestScroll, size_.*axis / 4); ++step) {
      for (const int signed_step : {step, -step}) {
        Point scroll = best;
        scroll.*axis = signed_step;
        const float change = change_at(scroll);
        if (change >= least) continue;
        least = change;
        best = scroll;
      }
    }
  }
  return 2 * least < still ? best : Point{};
}

void Scenery::scroll_memory(Point scroll) {
  memory_.resize(luma_.size());
  std::vector<Memory> moved(memory_.size());
  for (int y = 0; y < size_.y; ++y) {
    // A band with the score stays where it is.
    const Point by = 2 * changes_in_row(y, {}) < changes_in_row(y, scroll) ? Point{} : scroll;
    if (y + by.y < 0 || y + by.y >= size_.y) continue;
    std::copy_n(&memory_[(y + by.y) * size_.x + std::max(by.x, 0)], size_.x - std::abs(by.x),
                &moved[y * size_.x + std::max(-by.x, 0)]);
  }
  memory_ = std::move(moved);
}

std::vector<float> Scenery::errors(const Planes& frame) const {
  std::vector<float> errors(memory_.size());
  const float unit = 1.F / noise_.luma_tolerance();
  for (int y = 0, at = 0; y < size_.y; ++y) {
    for (int x = 0; x < size_.x; ++x, ++at) {
      const Memory& memory = memory_[at];
      if (memory.trust == 0) continue;
      const float luma = luma_[at] - memory.tone.luma;
      const Chroma chroma = frame.chroma(frame.pixel_at(x, y) / 4) - memory.tone.chroma;
      errors[at] = unit * std::sqrt(luma * luma + chroma.squared() / 2);
    }
  }
  return errors;
}

// Large errors come only with edges.
bool Scenery::is_plain(const Planes& frame, int pixel) const {
  return std::ranges::all_of(frame.neighbours(pixel), [&](int neighbour) {
    return std::abs(frame.luma[neighbour] - frame.luma[pixel]) <= noise_.luma_tolerance();
  });
}

bool Scenery::is_noise(const std::vector<float>& errors, int x, int y) const {
  if (errors[y * size_.x + x] > kLoneError) return false;
  float sum = 0;
  for (int row = std::max(y - 2, 0); row <= std::min(y + 2, size_.y - 1); ++row) {
    for (int column = std::max(x - 2, 0); column <= std::min(x + 2, size_.x - 1); ++column) {
      sum += errors[row * size_.x + column];
    }
  }
  return sum < 25 * kSpreadError;
}

void Scenery::steady(const Planes& frame, Point size, std::vector<Label>& labels) {
  size_ = size;
  std::swap(luma_, previous_luma_);
  luma_.resize(static_cast<std::size_t>(size.x) * size.y);
  for (int y = 0; y < size.y; ++y) {
    const std::uint8_t* const blocks = &frame.luma[frame.pixel_at(0, y)];
    std::uint8_t* const row = &luma_[y * size.x];
    for (int x = 0; x + 1 < size.x; x += 2) std::memcpy(row + x, blocks + 2 * x, 2);
    row[size.x - 1] = frame.luma[frame.pixel_at(size.x - 1, y)];
  }
  if (previous_luma_.empty()) return;
  if (const Point scroll = find_scroll(); scroll != Point{}) scroll_memory(scroll);
  if (memory_.empty()) return;

  const std::vector<float> error = errors(frame);
  for (int y = 0, at = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x, ++at) {
      const int pixel = frame.pixel_at(x, y);
      const Tone tone{static_cast<float>(luma_[at]), frame.chroma(pixel / 4)};
      Memory& memory = memory_[at];
      if (memory.trust > 0 && error[at] <= 1) {
        labels[pixel] = memory.label;
        memory.tone.luma += (tone.luma - memory.tone.luma) * kMemoryRate;
        memory.tone.chroma += (tone.chroma - memory.tone.chroma) * kMemoryRate;
        memory.trust = std::min(memory.trust + 1, kMostTrust);
      } else if (memory.trust > 0 && !is_plain(frame, pixel) && is_noise(error, x, y)) {
        labels[pixel] = memory.label;
      } else if (--memory.trust <= 0) {
        memory = {tone, labels[pixel], 1};
      }
    }
  }
}

}  // namespace ludovec::picture
