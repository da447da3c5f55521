// Where a game's own pixels lie in footage that was scaled or framed.
#pragma once

#include <optional>

#include "picture/lattice.h"

namespace ludovec::picture {

/// `cells` pixels of the game, the first of which starts at the lattice's origin.
struct Axis {
  Lattice lattice;
  int cells = 0;
};

struct Grid {
  Axis x;
  Axis y;
};

/// `crop` and `size` are taken as given, and must fit the footage; the rest is found. Footage that
/// shows no sign of scaling or of a frame is kept whole.
Grid find_grid(const Sample& sample, std::optional<Box> crop, std::optional<Point> size);

}  // namespace ludovec::picture
