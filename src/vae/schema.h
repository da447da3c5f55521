// What a VAE is made of: its columns, its layers and its objective.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "vae/grid.h"

namespace ludovec::vae {

enum class LabelLoss {
  kSigmoid,  ///< Binary cross-entropy, summed over all one-hot outputs.
  kSoftmax,  ///< Cross-entropy of one softmax for each column.
};

/// A row is some labels, each one of a few values, and some numbers.
struct Schema {
  std::vector<std::size_t> labels;    ///< How many values each label column has.
  std::vector<float> number_weights;  ///< For each number, its weight in half the squared error.

  /// The first so many numbers are also the first latent dimensions, and are read back from there.
  /// At most kLanes.
  std::size_t direct = 0;
  std::size_t learned = 0;  ///< The latent dimensions after those.
  std::size_t hidden = 0;   ///< Width of both hidden layers; a multiple of kLanes.
  bool rectified_latent = false;
  /// Whether inputs reach the latent, and the latent the outputs, past the hidden layers too.
  bool shortcuts = false;

  LabelLoss label_loss = LabelLoss::kSigmoid;
  /// One-hot places that no row uses. Outputs that start equal and are never on stay equal, so one
  /// of them is computed, and counted this many times.
  std::size_t idle_places = 0;
  float softmax_margin = 0;  ///< In training, taken off the right label's score.
  float kl_weight = 1;
  float label_dropout = 0;  ///< The share of training rows whose labels the encoder is not told.
  /// The share of the other rows in which it is told wild direct numbers. It thus learns to trust a
  /// label over numbers that it has never seen.
  float scramble_rate = 0;

  [[nodiscard]] std::size_t numbers() const { return number_weights.size(); }
  [[nodiscard]] std::size_t latent() const { return direct + learned; }
  [[nodiscard]] std::size_t places() const {
    return std::accumulate(labels.begin(), labels.end(), std::size_t{0});
  }

  /// Where a label column's outputs begin. After the last column comes the idle output.
  [[nodiscard]] std::size_t label_output(std::size_t column) const {
    std::size_t first = 0;
    for (std::size_t i = 0; i < column; ++i) {
      first += label_loss == LabelLoss::kSoftmax ? padded(labels[i]) : labels[i];
    }
    return first;
  }
  [[nodiscard]] std::size_t number_output() const {
    return padded(label_output(labels.size()) + (idle_places > 0 ? 1 : 0));
  }
  [[nodiscard]] std::size_t outputs() const { return number_output() + numbers(); }
};

/// Rows are fetched as they are needed, from any thread, so that no table is copied.
class Rows {
 public:
  virtual ~Rows() = default;
  [[nodiscard]] virtual std::size_t count() const = 0;
  /// Throws if one of these rows cannot be fetched.
  virtual void check(std::size_t /*begin*/, std::size_t /*end*/) const {}
  /// The rows from `first` on, as many as `labels` has. A label that the schema has no value for is
  /// kNoLabel. Training rows have none such.
  virtual void fetch(std::size_t first, Window<std::int32_t> labels, View numbers) const = 0;
};

}  // namespace ludovec::vae
