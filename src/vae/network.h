// The weights of a VAE, and the two halves of its forward pass.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "vae/grid.h"
#include "vae/kernels.h"
#include "vae/schema.h"

namespace ludovec::vae {

/// output = input x weights + the table's rows at the labels' places + bias.
struct Layer {
  Grid weights;
  Grid table;  ///< Has no rows if the layer does not see the labels.
  Grid bias;
};

enum LayerName : std::size_t {
  kEncoderHidden,
  kEncoderOutput,  ///< The mean, padded, then the log variance.
  kDecoderHidden,
  kDecoderOutput,
  kLayerCount,
};

struct Network {
  /// All weights are zero.
  explicit Network(Schema network_schema);

  Schema schema;
  std::array<Layer, kLayerCount> layers;
  /// With shortcuts, numbers x anchor is the mean of the prior, and the encoder's mean is added to
  /// it. It is not trained, so the distances that it sets up last. The direct numbers' rows are
  /// zero.
  Grid anchor;
};

/// The network sees numbers cut off at this size, so a wild one cannot swamp the others.
inline constexpr float kNumberLimit = 6;

/// The activations of a few rows on their way to the latent.
struct EncoderPass {
  EncoderPass(const Schema& schema, std::size_t rows);

  /// Loading has two steps. This fills `count` slots' `places` and `numbers` as `rows` gives them.
  void fetch(std::size_t slot, std::size_t count, const Rows& rows, std::size_t first_row);
  /// This counts their places across all columns, and cuts their numbers off.
  void settle(const Schema& schema, std::size_t slot, std::size_t count);

  /// Takes loaded rows as far as `posterior`.
  void run(const Network& network, std::size_t first, std::size_t count);

  [[nodiscard]] Places places_view() const {
    return {places.data(), numbers.rows(), label_columns, label_columns};
  }

  std::size_t label_columns;
  std::vector<std::int32_t> places;
  Grid numbers;
  Grid hidden;
  Grid posterior;
};

/// The activations of a few rows on their way from the latent.
struct DecoderPass {
  DecoderPass(const Schema& schema, std::size_t rows);

  /// The learned dimensions, which the caller fills in.
  View latent(const Schema& schema) { return joined.view().band(schema.hidden, schema.learned); }

  void run(const Network& network, std::size_t first, std::size_t count);

  Grid joined;  ///< The hidden layer, then the latent: one product serves layer and shortcut.
  Grid outputs;
};

}  // namespace ludovec::vae
