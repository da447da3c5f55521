#include "vae/start.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "random/random.h"

namespace ludovec::vae {
namespace {

constexpr float kCodeLength = 1.5F;
constexpr float kStartVariance = 0.1F;  // Of the posterior: small enough to keep codes apart.
constexpr float kNamingVariance = 0.25F;
constexpr float kQuietStart = 0.1F;  // Hidden layers start by adding little to the shortcuts.

void fill_uniform(View weights, std::size_t fan_in, std::size_t fan_out, Random& random) {
  const float limit = std::sqrt(6.0F / static_cast<float>(fan_in + fan_out));
  for (std::size_t row = 0; row < weights.rows; ++row) {
    std::generate_n(weights.row(row), weights.columns, [&] { return limit * random.symmetric(); });
  }
}

void scale_weights(Grid& grid, float factor) {
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    for (float& weight : std::span(grid.row(row), grid.columns())) weight *= factor;
  }
}

// Axes along which the profiles do not vary are kept too, while there is room: new rows may.
void set_anchor(Network& network, const Matrix& profiles, float gain) {
  const std::size_t size = profiles.columns;
  if (size == 0) return;
  Eigen::MatrixXd scatter_matrix = Eigen::MatrixXd::Zero(size, size);
  for (std::size_t label = 0; label < profiles.rows; ++label) {
    const auto profile = profiles.row(label);
    for (std::size_t j = 0; j < size; ++j) {
      for (std::size_t i = j; i < size; ++i) scatter_matrix(i, j) += profile[i] * profile[j];
    }
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(scatter_matrix);
  const Schema& schema = network.schema;
  for (std::size_t axis = 0; axis < std::min(size, schema.learned); ++axis) {
    for (std::size_t i = 0; i < size; ++i) {
      const auto share = static_cast<float>(solver.eigenvectors()(i, size - 1 - axis));
      network.anchor.row(schema.direct + i)[axis] = gain * share;
      Grid& readout = network.layers[kDecoderOutput].weights;
      readout.row(schema.hidden + axis)[schema.number_output() + schema.direct + i] = share / gain;
    }
  }
}

float squared_length(std::span<const float> vector) {
  return std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0F);
}

void place_label(Network& network, std::size_t label, std::span<const float> profile,
                 Random& random) {
  const Schema& schema = network.schema;
  const std::span code(network.layers[kEncoderOutput].table.row(label), schema.learned);
  std::ranges::generate(code, [&] { return random.normal(); });
  const float stretch = kCodeLength / std::sqrt(squared_length(code));
  for (float& value : code) value *= stretch;

  // Minus the squared distance to a point is, but for a term that all labels share, linear.
  Layer& output = network.layers[kDecoderOutput];
  for (std::size_t axis = 0; axis < schema.learned; ++axis) {
    float point = code[axis];
    for (std::size_t i = 0; i < profile.size(); ++i) {
      point += profile[i] * network.anchor.row(schema.direct + i)[axis];
    }
    output.weights.row(schema.hidden + axis)[label] = point / kNamingVariance;
    output.bias.row(0)[label] -= point * point / (2 * kNamingVariance);
  }
}

}  // namespace

void start_at_random(Network& network, std::uint64_t seed) {
  Random random(~seed);
  const Schema& schema = network.schema;
  const std::size_t width = schema.places() + schema.idle_places + schema.numbers();
  const std::size_t hidden = schema.hidden;
  const std::size_t learned = schema.learned;
  auto& layers = network.layers;
  fill_uniform(layers[kEncoderHidden].weights.view(), width, hidden, random);
  fill_uniform(layers[kEncoderHidden].table.view(), width, hidden, random);
  for (const std::size_t half : {std::size_t{0}, padded(learned)}) {
    fill_uniform(layers[kEncoderOutput].weights.view().band(half, learned), hidden, learned,
                 random);
  }
  fill_uniform(layers[kDecoderHidden].weights.view(), learned, hidden, random);

  // The padding between outputs stays zero.
  const View last = layers[kDecoderOutput].weights.view().slice(0, hidden);
  const auto fill_outputs = [&](std::size_t first, std::size_t count) {
    fill_uniform({last.data + first, last.rows, count, last.stride}, hidden, width, random);
  };
  const std::size_t columns = schema.labels.size();
  for (std::size_t i = 0; i < columns; ++i) fill_outputs(schema.label_output(i), schema.labels[i]);
  if (schema.idle_places > 0) fill_outputs(schema.label_output(columns), 1);
  fill_outputs(schema.number_output(), schema.numbers());
}

void start_from_profiles(Network& network, const Matrix& profiles, float gain, std::uint64_t seed) {
  start_at_random(network, seed);
  const std::size_t learned = network.schema.learned;
  scale_weights(network.layers[kEncoderOutput].weights, kQuietStart);
  scale_weights(network.layers[kDecoderOutput].weights, kQuietStart);
  std::fill_n(network.layers[kEncoderOutput].bias.row(0) + padded(learned), learned,
              std::log(kStartVariance));
  set_anchor(network, profiles, gain);
  Random random(~seed, 1);
  for (std::size_t label = 0; label < profiles.rows; ++label) {
    place_label(network, label, profiles.row(label), random);
  }
}

}  // namespace ludovec::vae
