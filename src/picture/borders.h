// Tells a game's screen from the bars, window or plot axes round it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "picture/grid.h"

namespace ludovec::picture {

class Borders {
 public:
  explicit Borders(const Sample& sample);

  /// The smallest box round all that changes, or the whole frame if nothing does.
  [[nodiscard]] Box activity() const { return activity_; }

  /// A screen of one of these sizes, on the lattices, that the borders mark out. A game's own
  /// margins look just like black bars, so only its size can tell where it ends.
  [[nodiscard]] std::optional<Grid> screen_among(std::span<const Point> sizes, Lattice x,
                                                 Lattice y) const;

  /// The inside of straight lines on all four sides of the activity, if there are such.
  [[nodiscard]] std::optional<Box> framed() const;

 private:
  // One axis of the footage.
  struct Side {
    int length = 0;
    std::vector<int> before;  // Straight lines before the activity, outermost first, from 0.
    std::vector<int> after;   // The same after it, from `length`.
    int black_margin = 0;     // The width of black that both ends have.
  };

  static std::optional<Axis> between_lines(const Side& side, Lattice lattice, int cells);
  static std::optional<Axis> between_bars(const Side& side, Lattice lattice, int cells);

  Box activity_;
  Side across_;
  Side down_;
};

}  // namespace ludovec::picture
