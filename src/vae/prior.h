// The prior to sample from: a mixture fitted to where the training rows lie in the latent space.
//
// Its components are boxes, not Gaussians. A Gaussian's tails reach past the edge of the screen.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ludovec/matrix.h"

namespace ludovec::vae {

/// Component i is uniform within `reach` of `centre`, on each axis.
struct Prior {
  std::vector<float> weights;
  Matrix centre;
  Matrix reach;
};

/// Rows that one component is fitted to, and the weight that it gets.
struct Cluster {
  std::span<const std::uint32_t> rows;
  float weight = 0;
};

/// Each box has its cluster's mean and variance, unless it would then reach past the cluster.
Prior fit_prior(const Matrix& latents, std::span<const Cluster> clusters);

/// Draws from the named components, whose weights are positive.
Matrix draw(const Prior& prior, std::span<const std::size_t> components, std::size_t count,
            std::uint64_t seed);

}  // namespace ludovec::vae
