// New entities out of known ones, by arithmetic in the latent space.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludovec/similarity.h"

namespace ludovec {

/// The same sums made in two spaces, row for row (the paper's Figure 5).
struct Blend {
  EntityTable latent;  ///< Decoded from the sum of the latent vectors.
  /// The sum of the fields themselves, rounded down. A label that is no number cannot be summed,
  /// and is that of the weightiest term.
  EntityTable plain;
  bool operator==(const Blend&) const = default;
};

/// `steps` entities evenly spaced between `a` and `b`, without the ends; one step is the average.
Blend blend(const Model& model, const Entity& a, const Entity& b, int steps = 1);

/// One entity, `weight` of the way from `a` (0) to `b` (1).
Blend blend_at(const Model& model, const Entity& a, const Entity& b, double weight);

/// a - b + c: what is to `c` as `a` is to `b`.
Blend analogy(const Model& model, const Entity& a, const Entity& b, const Entity& c);

struct VaryOptions {
  std::size_t count = 8;
  /// No latent number moves by more than this. The paper found that less changes nothing.
  double radius = 0.2;
  std::uint64_t seed = 0;
};

/// Entities decoded from random points around `entity` (the paper's Figure 3).
EntityTable vary(const Model& model, const Entity& entity, const VaryOptions& options = {});

}  // namespace ludovec
