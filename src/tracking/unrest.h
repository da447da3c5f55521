// Ground that will not keep still: waves, hills that slide by, a road that scrolls by itself. Where
// it breaks into small pieces, those look like sprites.
#pragma once

#include <array>
#include <bitset>
#include <span>
#include <vector>

#include "tracking/dictionary.h"

namespace ludovec::tracking {

class Unrest {
 public:
  explicit Unrest(Point screen);

  /// Notes the runs of ground that one frame has where its backdrop has not.
  void note(std::span<const Run> bulges);

  /// Removes the sprites that are made of such ground, and are seldom seen away from it.
  void drop_scraps(std::vector<std::vector<Detection>>& frames, const Dictionary& dictionary) const;

 private:
  /// What one ink has done in one row.
  struct Stir {
    int frames = 0;
    int last_frame = 0;
    std::bitset<16> columns;  ///< The parts of the width in which it did.
  };

  /// For each row, the inks that are restless in it or near it.
  [[nodiscard]] std::vector<std::bitset<kInks>> restless_inks() const;

  Point screen_;
  int frames_ = 0;
  std::vector<Stir> stirs_;
  std::array<int, kInks> upheavals_{};  ///< The frames in which each ink stirred in many rows.
};

}  // namespace ludovec::tracking
