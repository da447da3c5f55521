// Keeps scrolling scenery the same from frame to frame.
//
// A backdrop fixed to the screen cannot: under a moving camera, every brick would be labelled
// afresh, and a little differently, in each frame.
#pragma once

#include <vector>

#include "picture/labeller.h"

namespace ludovec::picture {

class Scenery {
 public:
  explicit Scenery(Noise noise) : noise_(noise) {}

  /// Takes each frame in turn. Once the picture has scrolled, pixels that still look as they did
  /// get back the labels that they had.
  void steady(const Planes& frame, Point size, std::vector<Label>& labels);

 private:
  /// What one place in the world has looked like.
  struct Memory {
    Tone tone;
    Label label = kUnlabelled;
    std::int8_t trust = 0;  ///< Grows while it looks the same; the memory is replaced at 0.
  };

  [[nodiscard]] int changes_in_row(int y, Point scroll) const;
  [[nodiscard]] Point find_scroll() const;
  void scroll_memory(Point scroll);
  [[nodiscard]] std::vector<float> errors(const Planes& frame) const;
  [[nodiscard]] bool is_plain(const Planes& frame, int pixel) const;
  [[nodiscard]] bool is_noise(const std::vector<float>& errors, int x, int y) const;

  Noise noise_;
  Point size_;
  std::vector<std::uint8_t> luma_;  // These are row by row.
  std::vector<std::uint8_t> previous_luma_;
  std::vector<Memory> memory_;  // Empty until the picture scrolls.
};

}  // namespace ludovec::picture
