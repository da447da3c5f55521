// A few frames of the footage, from which restore() decides what it needs.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ludovec/frames.h"
#include "ludovec/progress.h"

namespace ludovec::picture {

struct Sample {
  int width = 0;
  int height = 0;
  std::vector<std::vector<std::uint8_t>> frames;  ///< Packed RGB; at least one.

  [[nodiscard]] const std::uint8_t* at(std::size_t frame, int x, int y) const {
    return &frames[frame][std::size_t{3} * (y * width + x)];
  }
  [[nodiscard]] FrameView view(std::size_t frame) const { return {at(frame, 0, 0), width, height}; }
};

/// Differing frames from the opening stretch of `footage`, which is then rewound.
Sample take_sample(FrameSource& footage, const Progress& progress);

enum class Quality { kClean, kLossy, kDithered };

Quality quality_of(const Sample& sample);

/// How much worse than H.264 at its default quality lossy frames are; from 1 to 2.
float noise_of(const Sample& sample, Quality quality);

/// Whether frames at their native size are flat areas with sharp edges, give or take the noise.
bool is_pixel_art(const Sample& sample, Quality quality);

}  // namespace ludovec::picture
