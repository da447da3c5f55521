// Undoes the scaling of footage, and its blur with it.
#pragma once

#include <cstdint>
#include <vector>

#include "picture/grid.h"

namespace ludovec::picture {

/// How the footage was scaled up. kExact is kNearest where no noise needs averaging away.
enum class Filter { kExact, kNearest, kArea, kCubic, kLinear };

/// Gives the pixels of the game that, scaled with the filter, come nearest to a frame.
class Unscaler {
 public:
  Unscaler(const Grid& grid, Filter filter, Point frame_size);

  /// The result is valid until the next call.
  FrameView operator()(FrameView frame);

  /// One pixel of the game, as a weighted sum of consecutive pixels of the footage.
  struct Taps {
    int first = 0;
    std::vector<float> weights;
  };

 private:
  bool exact_;
  std::vector<Taps> columns_;
  std::vector<Taps> rows_;
  std::vector<float> line_;
  std::vector<std::uint8_t> rgb_;
};

/// The filter whose undoing leaves the sharpest edges.
Filter find_filter(const Sample& sample, const Grid& grid);

}  // namespace ludovec::picture
