// The inner loops of the neighbour search and of t-SNE, on the widest SIMD that the CPU has.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ludovec::analysis {

/// Arrays that kernels walk are padded to a multiple of this.
inline constexpr std::size_t kLanes = 16;
/// Points in a leaf of the search tree.
inline constexpr std::size_t kLeafSize = 64;

constexpr std::size_t padded_to_lanes(std::size_t count) {
  return (count + kLanes - 1) / kLanes * kLanes;
}

struct Force {
  float x = 0;
  float y = 0;
};

/// A clump of map points that acts as one.
struct Mass {
  float x = 0;
  float y = 0;
  float count = 0;
};

/// Squared distances from `query` to a leaf, whose coordinates lie one dimension after another.
/// Bit i of the result is set if distance i is below `bound`.
std::uint64_t leaf_distances(const float* query, const float* leaf, std::size_t dimensions,
                             float bound, float* distances);

/// weights[i] = exp(-precision * distances[i]); returns the entropy of the normalised weights, and
/// normalises them. `count` is padded, with distances so large that they get no weight.
float gaussian_weights(const float* distances, std::size_t count, float precision, float* weights);

/// The sum over a point's neighbours j of affinity * q * (point - j), for q = 1 / (1 + distance^2).
/// `count` is padded, with affinities of 0.
Force attraction(const float* xs, const float* ys, std::size_t point,
                 const std::int32_t* neighbours, const float* affinities, std::size_t count);

/// For each of `count` points (padded), the sums over `masses` of q^2 * (point - mass), and of q.
void repulsion(const float* xs, const float* ys, std::size_t count, const Mass* masses,
               std::size_t mass_count, float* force_x, float* force_y, float* q_sums);

}  // namespace ludovec::analysis
