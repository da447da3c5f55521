// The whole network against a plain one in double precision, and its numeric gradient.
#include "vae/network.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "random/random.h"
#include "vae/batch.h"
#include "vae/cohorts.h"
#include "vae/inference.h"

namespace ludovec::vae {
namespace {

using Doubles = std::vector<double>;

// Numbers past the first two take few values, as behaviour does.
class RandomRows final : public Rows {
 public:
  RandomRows(const Schema& schema, std::size_t count) : schema_(schema), count_(count) {}
  [[nodiscard]] std::size_t count() const override { return count_; }
  void fetch(std::size_t first, Window<std::int32_t> labels, View numbers) const override {
    for (std::size_t row = 0; row < labels.rows; ++row) {
      Random random(first + row);
      for (std::size_t i = 0; i < labels.columns; ++i)
        labels.row(row)[i] = random.below(schema_.labels[i]);
      for (std::size_t i = 0; i < numbers.columns; ++i) {
        numbers.row(row)[i] = i < 2 ? random.symmetric() : static_cast<float>(random.below(2));
      }
    }
  }

 private:
  const Schema& schema_;
  std::size_t count_;
};

Network random_network(const Schema& schema) {
  Network network(schema);
  Random random(3);
  const auto fill = [&](View view) {
    for (std::size_t row = 0; row < view.rows; ++row) {
      std::generate_n(view.row(row), view.columns, [&] { return 0.4F * random.symmetric(); });
    }
  };
  for (const WeightSlice& slice : weight_slices(network)) {
    const View view =
        (network.layers[slice.layer].*slice.part).view().slice(slice.first, slice.count);
    if (slice.layer != kEncoderOutput) {
      fill(view);
      continue;
    }
    for (const std::size_t half : {0UL, padded(schema.learned)})
      fill(view.band(half, schema.learned));
  }
  if (schema.shortcuts) {
    fill(network.anchor.view().slice(schema.direct, schema.numbers() - schema.direct));
  }
  return network;
}

Doubles plain_layer(const Layer& layer, const Doubles& in, const std::vector<std::size_t>& places,
                    bool rectify) {
  Doubles out(layer.bias.row(0), layer.bias.row(0) + layer.bias.columns());
  for (std::size_t j = 0; j < out.size(); ++j) {
    for (std::size_t i = 0; i < layer.weights.rows(); ++i)
      out[j] += in[i] * layer.weights.row(i)[j];
    for (const std::size_t place : places) {
      out[j] += layer.table.rows() > 0 ? layer.table.row(place)[j] : 0;
    }
    if (rectify) out[j] = std::max(out[j], 0.0);
  }
  return out;
}

// One row's way through the network, written from the definitions.
struct PlainPass {
  PlainPass(const Network& network, const Rows& rows, std::size_t row, const float* noise,
            bool hide)
      : labels(network.schema.labels.size()) {
    const Schema& schema = network.schema;
    std::vector<float> given(schema.numbers());
    rows.fetch(row, {labels.data(), 1, labels.size()}, {given.data(), 1, given.size()});
    numbers.assign(given.begin(), given.end());
    std::vector<std::size_t> places;
    for (std::size_t i = 0, first = 0; i < labels.size() && !hide; first += schema.labels[i++]) {
      places.push_back(first + labels[i]);
    }
    const Doubles hidden = plain_layer(network.layers[kEncoderHidden], numbers, places, true);
    const Doubles both = plain_layer(network.layers[kEncoderOutput], hidden, places, false);
    for (std::size_t j = 0; j < schema.learned; ++j) {
      const double mean = schema.rectified_latent ? std::max(both[j], 0.0) : both[j];
      const double log_variance = both[padded(schema.learned) + j];
      kl += (mean * mean + std::exp(log_variance) - 1 - log_variance) / 2;
      latent.push_back(mean + std::exp(log_variance / 2) * noise[j]);
      for (std::size_t i = 0; i < network.anchor.rows(); ++i) {
        latent[j] += numbers[i] * network.anchor.row(i)[j];
      }
    }
    Doubles joined = plain_layer(network.layers[kDecoderHidden], latent, {}, true);
    joined.insert(joined.end(), latent.begin(), latent.end());
    outputs = plain_layer(network.layers[kDecoderOutput], joined, {}, false);
  }

  [[nodiscard]] double loss(const Schema& schema) const {
    double sum = schema.kl_weight * kl;
    const auto softplus = [](double x) { return std::log1p(std::exp(x)); };
    for (std::size_t i = 0; i < labels.size(); ++i) {
      const double* logits = &outputs[schema.label_output(i)];
      const bool softmax = schema.label_loss == LabelLoss::kSoftmax;
      double total = 0;
      for (std::size_t v = 0; v < schema.labels[i]; ++v) {
        total += softmax ? std::exp(logits[v]) : softplus(logits[v]);
      }
      sum += (softmax ? std::log(total) : total) - logits[labels[i]];
    }
    for (std::size_t i = 0; i < schema.idle_places; ++i) sum += softplus(outputs[schema.places()]);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const double error = outputs[schema.number_output() + i] - numbers[i];
      sum += schema.number_weights[i] * error * error / 2;
    }
    return sum;
  }

  std::vector<std::int32_t> labels;
  Doubles numbers;
  Doubles latent;
  Doubles outputs;
  double kl = 0;
};

constexpr std::array kSchemaNames = {"OneHot", "Mixed", "Shortcuts"};

class Networks : public testing::TestWithParam<Schema> {};

INSTANTIATE_TEST_SUITE_P(
    Schemas, Networks,
    testing::Values(Schema{.labels = {3, 35, 2},
                           .number_weights = {},
                           .learned = 5,
                           .hidden = 16,
                           .rectified_latent = true,
                           .idle_places = 7,
                           .kl_weight = 0.05F},
                    Schema{.labels = {4, 2}, .number_weights = {2, 3}, .learned = 3, .hidden = 16},
                    Schema{.labels = {5, 18},
                           .number_weights = {0.2F, 0.2F, 4, 4},
                           .direct = 2,
                           .learned = 19,
                           .hidden = 32,
                           .shortcuts = true,
                           .label_loss = LabelLoss::kSoftmax,
                           .kl_weight = 0.3F}),
    [](const auto& schema) { return kSchemaNames[schema.index]; });

TEST_P(Networks, GradientMatchesCentralDifferences) {
  constexpr std::size_t kRows = 3;
  const Schema& schema = GetParam();
  Network network = random_network(schema);
  const RandomRows rows(schema, kRows);
  Random random(5);
  std::vector<float> noise(kRows + schema.learned);
  std::ranges::generate(noise, [&] { return random.normal(); });
  const auto plain_loss = [&] {
    double sum = 0;
    for (std::size_t i = 0; i < kRows; ++i) {
      sum += PlainPass(network, rows, i, &noise[i], i == 1).loss(schema);
    }
    return sum;
  };

  Batch batch(network, kRows);
  for (std::size_t i = 0; i < kRows; ++i) batch.load(i, rows, i, &noise[i], i == 1);
  Loss loss = batch.propagate(0, 2);
  loss += batch.propagate(2, 1);
  EXPECT_NEAR(loss.reconstruction + schema.kl_weight * loss.kl, plain_loss(), 1e-3);

  for (const WeightSlice& slice : weight_slices(network)) {
    Grid& weights = network.layers[slice.layer].*slice.part;
    Grid gradient(kSliceRows, weights.columns());
    batch.gradient(slice, gradient.view());
    // Every column, each in a row of its own choosing.
    for (std::size_t column = 0; column < weights.columns(); ++column) {
      const std::size_t row = random.below(slice.count);
      float& weight = weights.row(slice.first + row)[column];
      const float centre = weight;
      const float high = weight = centre + 1e-5F;
      const double above = plain_loss();
      const float low = weight = centre - 1e-5F;
      const double numeric = (above - plain_loss()) / (double{high} - low);
      weight = centre;
      ASSERT_NEAR(gradient.row(row)[column], numeric, 1e-4 * (1 + std::abs(numeric)))
          << "layer " << slice.layer << ", row " << slice.first + row << ", column " << column;
    }
  }
}

TEST(Cohorts, EachLabelTakesItsOwnWeightsAlongAndBringsThemBack) {
  const Schema schema{.labels = {12}, .number_weights = {1}, .learned = 3, .hidden = 16};
  Network whole = random_network(schema);
  const RandomRows rows(schema, 200);
  std::vector<std::uint32_t> order(rows.count());
  std::iota(order.begin(), order.end(), 0);
  const std::vector<float> no_noise(schema.learned);
  Cohorts cohorts(whole, rows, order, 4, 0);
  for (int turn = 0; turn < 3; ++turn) {
    for (const std::uint32_t row : cohorts.admit()) {
      const PlainPass in_part(cohorts.part(), cohorts, row, no_noise.data(), false);
      const PlainPass in_whole(whole, rows, row, no_noise.data(), false);
      EXPECT_EQ(in_part.outputs[in_part.labels[0]], in_whole.outputs[in_whole.labels[0]]);
      EXPECT_EQ(in_part.outputs.back(), in_whole.outputs.back());
      std::erase(order, row);
    }
    std::fill_n(cohorts.part().layers[kDecoderOutput].bias.row(0), 4, 7.0F);
    cohorts.dismiss();
  }
  EXPECT_TRUE(order.empty());
  EXPECT_EQ(std::ranges::count(std::span(whole.layers[kDecoderOutput].bias.row(0), 12), 7.0F), 12);
}

// There are enough rows for threads, and for the encoder's memo to fill up and start again.
TEST_P(Networks, EncodeAndDecodeMatchThePlainNetwork) {
  const Schema& schema = GetParam();
  const Network network = random_network(schema);
  const RandomRows rows(schema, 2500);
  const Matrix latents = encode(network, rows);
  std::vector<std::vector<std::int32_t>> decoded(rows.count());
  decode(network, latents, [&](std::size_t row, auto labels, auto /*numbers*/) {
    decoded[row].assign(labels.begin(), labels.end());
  });
  const std::vector<float> no_noise(schema.learned);
  for (std::size_t row = 0; row < rows.count(); row += 7) {
    const PlainPass plain(network, rows, row, no_noise.data(), false);
    for (std::size_t i = 0; i < schema.latent(); ++i) {
      const double expected =
          i < schema.direct ? plain.numbers[i] : plain.latent[i - schema.direct];
      ASSERT_NEAR(latents.row(row)[i], expected, 1e-5) << "row " << row;
    }
    for (std::size_t i = 0; i < schema.labels.size(); ++i) {
      const double* logits = &plain.outputs[schema.label_output(i)];
      ASSERT_NEAR(logits[decoded[row][i]], *std::max_element(logits, logits + schema.labels[i]),
                  1e-5);
    }
  }
}

}  // namespace
}  // namespace ludovec::vae
