// The push of every map point on every other, by a Barnes-Hut tree (van der Maaten, 2014).
//
// The tree is walked once for each small group of near points, not for each point (Barnes, 1990).
// That leaves one list of masses for the whole group, which SIMD takes at a point a lane.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/kernels.h"

namespace ludovec::analysis {

inline constexpr std::size_t kPointsWorthThreads = 2000;

/// Keeps its buffers from one iteration to the next.
class RepulsionTree {
 public:
  /// Sets each point's sum of q^2 * (point - other), and returns the sum of q over all pairs, for
  /// q = 1 / (1 + distance^2).
  double push(std::span<const float> xs, std::span<const float> ys, std::span<Force> forces);

 private:
  struct Cell {
    Mass mass;
    float low_x, low_y, high_x, high_y;
    float squared_size;
    std::uint32_t first, end;  // into the sorted points
    std::uint32_t next;        // the cell after all of this one's descendants
  };

  void sort_points(std::span<const float> xs, std::span<const float> ys);
  void build(std::uint32_t first, std::uint32_t end, bool in_group);
  void gather_masses(const Cell& group, std::vector<Mass>& masses) const;
  double push_group(const Cell& group, std::vector<Mass>& masses, std::span<Force> forces) const;

  std::vector<std::uint64_t> keys_;  // Z-order code above, the point's index below
  std::vector<std::uint64_t> spare_;
  std::vector<Mass> points_;  // in the order of the keys
  std::vector<Cell> cells_;   // parents before children
  std::vector<std::uint32_t> groups_;
};

}  // namespace ludovec::analysis
