// A second, looser test of a mechanic: did things go as it said, give or take a few steps and
// pixels? A ship that moves by 1 and 2 in turn, or an alien that takes a while to explode, passes
// it.
#pragma once

#include "rules/rulebook.h"
#include "rules/study.h"

namespace ludovec::rules {

class Upshot {
 public:
  /// `clip` is one of the study's.
  Upshot(const Study& study, const Timeline& clip);

  /// The entity soon goes the way of `fate`, or the edge of its area is in that way. If it
  /// is to stand still, it does.
  [[nodiscard]] bool moves_as(int row, const Fate& fate, Axis axis) const;

  /// Its life ends soon, or it is the player and is set back.
  [[nodiscard]] bool ends(int row) const;

  /// One of the class appears soon after the frame.
  [[nodiscard]] bool appears(int cls, int frame) const;

  /// No move or birth is held against a rule while the player is dying or absent.
  [[nodiscard]] bool is_lull(int frame) const { return setbacks_.is_lull(frame); }

 private:
  const Study& study_;
  const Timeline& clip_;
  const Setbacks& setbacks_;
};

}  // namespace ludovec::rules
