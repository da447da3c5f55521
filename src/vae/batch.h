// One batch of training: its loss, and the gradient of every weight.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "random/random.h"
#include "vae/network.h"

namespace ludovec::vae {

/// Sums over rows.
struct Loss {
  double reconstruction = 0;
  double kl = 0;

  Loss& operator+=(const Loss& other) {
    reconstruction += other.reconstruction;
    kl += other.kl;
    return *this;
  }
};

/// Some rows of one of a layer's grids: what one thread updates at a time.
struct WeightSlice {
  LayerName layer;
  Grid Layer::*part;
  std::size_t first;
  std::size_t count;
};

inline constexpr std::size_t kSliceRows = 32;

/// Slices that together cover every trained weight.
std::vector<WeightSlice> weight_slices(const Network& network);

/// Threads may work on different rows at once, and after that on different slices.
class Batch {
 public:
  /// `network` must outlive the batch.
  Batch(const Network& network, std::size_t size);

  /// Puts a row, and the noise of its draw, in a slot. With `hide_labels` the encoder must do
  /// without them.
  void load(std::size_t slot, const Rows& rows, std::size_t row, const float* noise,
            bool hide_labels);

  /// Changes the direct numbers that the encoder sees in a loaded slot, but not the targets.
  void scramble(std::size_t slot, Random& random);

  /// Runs loaded rows forward, and their errors back.
  Loss propagate(std::size_t first, std::size_t count);

  /// The gradient of the batch's summed loss. `out` needs room for padded(slice.count) rows.
  void gradient(const WeightSlice& slice, View out) const;

  /// To be called when a slice of the network has changed.
  void refresh(const WeightSlice& slice);

 private:
  [[nodiscard]] Posterior posterior(std::size_t first, std::size_t count) const;
  float score_outputs(std::size_t first, std::size_t count);
  void propagate_back(std::size_t first, std::size_t count);
  [[nodiscard]] ConstView input_of(LayerName layer) const;
  [[nodiscard]] ConstView error_of(LayerName layer) const;

  const Network& network_;
  const Schema& schema_;
  // Kept beside the weights, so that errors go back through the same kernel as activations.
  std::array<Grid, kLayerCount> transposed_;
  Grid output_weights_;
  std::vector<std::int32_t> targets_;
  Grid target_numbers_;
  Grid noise_;
  EncoderPass encoder_;
  DecoderPass decoder_;  // Its outputs turn into their own errors.
  Grid joined_error_;
  Grid posterior_error_;
  Grid hidden_error_;
};

}  // namespace ludovec::vae
