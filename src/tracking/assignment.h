// The best one-to-one pairing in a sparse bipartite graph.
#pragma once

#include <span>
#include <vector>

namespace ludovec::tracking {

struct Pairing {
  int row = 0;
  int column = 0;
  int gain = 0;  ///< Above 0.
};

inline constexpr int kUnpaired = -1;

/// For each row its column, or kUnpaired, such that the sum of gains is greatest.
/// `options` is sorted by row.
std::vector<int> assign(std::span<const Pairing> options, int rows, int columns);

}  // namespace ludovec::tracking
