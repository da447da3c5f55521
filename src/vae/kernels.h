// The vector kernels. Each picks the best instruction set at run time, and uses one thread.
#pragma once

#include <cstdint>

#include "vae/grid.h"

namespace ludovec::vae {

/// For each row of a batch, the places of its labels; kNoLabel where a label is unknown or hidden.
using Places = Window<const std::int32_t>;
inline constexpr std::int32_t kNoLabel = -1;

/// out = start + left x right, over the rows of `right`.
struct Product {
  View out{};
  ConstView left{};
  ConstView right{};
  ConstView start{};  ///< Optional. May be `out` itself; with a stride of 0, one row for all.
  const std::uint32_t* start_rows = nullptr;  ///< Optional. Which row of `start` each row takes.
  bool transpose_left = false;
  bool rectify = false;  ///< Then clears negative results.
  ConstView gate{};      ///< Optional. Then clears results where this is not positive.
};
void multiply(const Product& product);

/// The same for a few columns, too few to fill a vector: each is a dot product of rows. `right` is
/// transposed, and has kNarrowColumns rows; `left` is whole vectors wide. Needs `start_rows`.
inline constexpr std::size_t kNarrowColumns = 3;
void multiply_narrow(const Product& product);

/// Cuts each value off at `limit` from 0.
void clamp(View values, float limit);

/// Writes whole blocks of four by four, so both sides need a Grid's padding.
void transpose(ConstView in, View out);

/// Each row of `out` becomes `bias` plus the rows of `table` at its places.
void gather(View out, const float* bias, ConstView table, Places places);

/// The reverse: row i of `out` becomes the sum of the rows of `in` that have place `first + i`.
void scatter(View out, std::size_t first, ConstView in, Places places);

inline constexpr float kAdamMeanDecay = 0.9F;
inline constexpr float kAdamSquareDecay = 0.999F;

struct AdamStep {
  View weights{};
  View mean{};    ///< Running mean of the gradient.
  View square{};  ///< Running mean of its square.
  ConstView gradient{};
  float rate = 0;  ///< With the correction for the early steps already in it.
  float epsilon = 0;
};
void adam(const AdamStep& step);

/// A batch's diagonal Gaussians. The losses below are sums over their rows.
struct Posterior {
  ConstView mean{};
  ConstView log_variance{};
  ConstView noise{};     ///< Standard normal.
  bool rectify = false;  ///< Whether the mean passes through a ReLU.
};

/// Adds a draw from the posterior to `latent`. Returns the KL divergence from N(0, I).
float add_draw(const Posterior& posterior, View latent);

/// Carries the gradient of the draw back, and adds that of the weighted KL divergence.
void draw_gradient(const Posterior& posterior, ConstView latent_gradient, float kl_weight,
                   View mean_gradient, View log_variance_gradient);

/// Each of these returns a loss, and replaces `outputs` with its gradient. `targets` are columns
/// of `outputs`. `weights` has one value for each padded column.
float sigmoid_loss(View outputs, Places targets, const float* weights);
float softmax_loss(View outputs, Places targets);
float squared_loss(View outputs, ConstView targets, const float* weights);

}  // namespace ludovec::vae
