// The entities that are drawn as part of the scenery: rows of bricks, walls and platforms.
#pragma once

#include <array>
#include <span>

#include "tracking/backdrop.h"

namespace ludovec::tracking {

using InkCounts = std::array<int, kInks>;

Ink commonest_ink(const Plane& plane);

/// Finds bars that lose pieces of one width in the frames `samples`, and moves them from the
/// backdrop's picture to its fixtures, brick by brick.
void add_bricks(const Reel& reel, std::span<const int> samples, Backdrop& backdrop);

/// Makes one fixture of each close and even stack of equal rungs.
void join_ladders(std::vector<Fixture>& fixtures, Point screen);

/// Adds the straight stretches of scenery that border the field of play. `trodden` says how many
/// entities were seen on each ink.
void add_walls(const InkCounts& trodden, Backdrop& backdrop);

}  // namespace ludovec::tracking
