// The input side of t-SNE: how strongly each point holds on to each of its neighbours.
#pragma once

#include <cstdint>
#include <vector>

#include "ludovec/matrix.h"
#include "ludovec/progress.h"

namespace ludovec::analysis {

/// A symmetric sparse matrix that sums to 1. Rows are padded to kLanes with zeros.
struct Affinities {
  std::vector<std::size_t> starts;  ///< One for each row, and the end.
  std::vector<std::int32_t> neighbours;
  std::vector<float> values;
};

/// Gaussians over each point's 3 x `perplexity` nearest, each as wide as gives that perplexity.
/// Needs two points.
Affinities joint_affinities(const Matrix& points, double perplexity, const Progress& progress = {});

}  // namespace ludovec::analysis
