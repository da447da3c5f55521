// Exact nearest neighbours by Euclidean distance, for the baselines, point clouds and t-SNE.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "ludovec/matrix.h"
#include "ludovec/progress.h"

namespace ludovec::analysis {

struct Found {
  float squared_distance = 0;
  std::int32_t index = 0;
  auto operator<=>(const Found&) const = default;
};

/// For each query in turn, its `k` nearest points, nearest first. `k` is at most `points.rows`.
std::vector<Found> find_nearest(const Matrix& points, const Matrix& queries, std::size_t k,
                                const Progress& progress = {});

/// An order of the rows in which near points tend to follow each other.
std::vector<std::size_t> spatial_order(const Matrix& points);

Matrix take_rows(const Matrix& matrix, std::span<const std::size_t> rows);

double distance_between(std::span<const float> a, std::span<const float> b);

}  // namespace ludovec::analysis
