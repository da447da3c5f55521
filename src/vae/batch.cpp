#include "vae/batch.h"

#include <algorithm>

namespace ludovec::vae {
namespace {

Grid output_weights_of(const Schema& schema) {
  Grid weights(1, schema.outputs());
  const std::size_t idle = schema.label_output(schema.labels.size());
  std::fill_n(weights.row(0), idle, 1.0F);
  if (schema.idle_places > 0) weights.row(0)[idle] = static_cast<float>(schema.idle_places);
  std::ranges::copy(schema.number_weights, weights.row(0) + schema.number_output());
  return weights;
}

}  // namespace

std::vector<WeightSlice> weight_slices(const Network& network) {
  std::vector<WeightSlice> slices;
  for (const LayerName layer : {kEncoderHidden, kEncoderOutput, kDecoderHidden, kDecoderOutput}) {
    for (const auto part : {&Layer::weights, &Layer::table, &Layer::bias}) {
      const std::size_t rows = (network.layers[layer].*part).rows();
      for (std::size_t first = 0; first < rows; first += kSliceRows) {
        slices.push_back({layer, part, first, std::min(kSliceRows, rows - first)});
      }
    }
  }
  return slices;
}

Batch::Batch(const Network& network, std::size_t size)
    : network_(network),
      schema_(network.schema),
      output_weights_(output_weights_of(schema_)),
      targets_(size * schema_.labels.size()),
      target_numbers_(size, schema_.numbers()),
      noise_(size, schema_.learned),
      encoder_(schema_, size),
      decoder_(schema_, size),
      joined_error_(Grid::like(decoder_.joined)),
      posterior_error_(Grid::like(encoder_.posterior)),
      hidden_error_(Grid::like(encoder_.hidden)) {
  for (const LayerName layer : {kEncoderOutput, kDecoderHidden, kDecoderOutput}) {
    const Grid& weights = network.layers[layer].weights;
    transposed_[layer] = Grid(weights.columns(), weights.rows());
    transpose(weights.view(), transposed_[layer].view());
  }
}

void Batch::load(std::size_t slot, const Rows& rows, std::size_t row, const float* noise,
                 bool hide_labels) {
  encoder_.fetch(slot, 1, rows, row);
  encoder_.settle(schema_, slot, 1);
  const std::size_t columns = schema_.labels.size();
  std::int32_t* places = encoder_.places.data() + slot * columns;
  std::copy_n(places, columns, targets_.data() + slot * columns);
  if (schema_.label_loss == LabelLoss::kSoftmax) {
    // A softmax counts its targets from the start of its own column.
    std::size_t first_place = 0;
    for (std::size_t i = 0; i < columns; first_place += schema_.labels[i++]) {
      targets_[slot * columns + i] -= static_cast<std::int32_t>(first_place);
    }
  }
  if (hide_labels) std::fill_n(places, columns, kNoLabel);
  std::copy_n(encoder_.numbers.row(slot), schema_.numbers(), target_numbers_.row(slot));
  std::copy_n(noise, schema_.learned, noise_.row(slot));
}

void Batch::scramble(std::size_t slot, Random& random) {
  // Half of the draws are at the limit, as all numbers far out of range are.
  std::generate_n(encoder_.numbers.row(slot), schema_.direct,
                  [&] { return kNumberLimit * std::clamp(2 * random.symmetric(), -1.0F, 1.0F); });
}

Posterior Batch::posterior(std::size_t first, std::size_t count) const {
  const ConstView both = encoder_.posterior.view().slice(first, count);
  return {both.band(0, schema_.learned), both.band(padded(schema_.learned), schema_.learned),
          noise_.view().slice(first, count), schema_.rectified_latent};
}

Loss Batch::propagate(std::size_t first, std::size_t count) {
  encoder_.run(network_, first, count);
  const View latent = decoder_.latent(schema_).slice(first, count);
  multiply({.out = latent,
            .left = encoder_.numbers.view().slice(first, count),
            .right = network_.anchor.view()});
  const float kl = add_draw(posterior(first, count), latent);
  decoder_.run(network_, first, count);
  const float reconstruction = score_outputs(first, count);
  propagate_back(first, count);
  return {reconstruction, kl};
}

float Batch::score_outputs(std::size_t first, std::size_t count) {
  const View outputs = decoder_.outputs.view().slice(first, count);
  const std::size_t columns = schema_.labels.size();
  const Places targets{targets_.data() + first * columns, count, columns, columns};
  const std::size_t number_output = schema_.number_output();
  float loss = squared_loss(outputs.band(number_output, schema_.numbers()),
                            target_numbers_.view().slice(first, count),
                            output_weights_.row(0) + number_output);
  if (schema_.label_loss == LabelLoss::kSigmoid) {
    return loss + sigmoid_loss(outputs.band(0, number_output), targets, output_weights_.row(0));
  }
  for (std::size_t i = 0; i < columns; ++i) {
    const View scores = outputs.band(schema_.label_output(i), schema_.labels[i]);
    for (std::size_t row = 0; row < count; ++row)
      scores.row(row)[targets.row(row)[i]] -= schema_.softmax_margin;
    loss += softmax_loss(scores, targets.band(i, 1));
  }
  return loss;
}

void Batch::propagate_back(std::size_t first, std::size_t count) {
  const auto rows = [&](Grid& grid) { return grid.view().slice(first, count); };
  const std::size_t learned = schema_.learned;
  const View middle = rows(joined_error_).band(0, schema_.hidden);
  const View latent = rows(joined_error_).band(schema_.hidden, learned);
  const ConstView last = transposed_[kDecoderOutput].view();
  multiply({.out = middle,
            .left = rows(decoder_.outputs),
            .right = last,
            .gate = rows(decoder_.joined)});
  ConstView past_hidden;
  if (schema_.shortcuts) {
    multiply({.out = latent,
              .left = rows(decoder_.outputs),
              .right = last.band(schema_.hidden, learned)});
    past_hidden = latent;
  }
  multiply({.out = latent,
            .left = middle,
            .right = transposed_[kDecoderHidden].view(),
            .start = past_hidden});
  const View both = rows(posterior_error_);
  draw_gradient(posterior(first, count), latent, schema_.kl_weight, both.band(0, learned),
                both.band(padded(learned), learned));
  multiply({.out = rows(hidden_error_),
            .left = both,
            .right = transposed_[kEncoderOutput].view(),
            .gate = rows(encoder_.hidden)});
}

ConstView Batch::input_of(LayerName layer) const {
  const ConstView joined = decoder_.joined.view();
  const std::array<ConstView, kLayerCount> inputs{encoder_.numbers.view(), encoder_.hidden.view(),
                                                  joined.band(schema_.hidden, schema_.learned),
                                                  joined};
  return inputs[layer];
}

ConstView Batch::error_of(LayerName layer) const {
  const std::array<ConstView, kLayerCount> errors{hidden_error_.view(), posterior_error_.view(),
                                                  joined_error_.view().band(0, schema_.hidden),
                                                  decoder_.outputs.view()};
  return errors[layer];
}

void Batch::gradient(const WeightSlice& slice, View out) const {
  const ConstView error = error_of(slice.layer);
  out = out.slice(0, slice.count).band(0, error.columns);
  if (slice.part == &Layer::table) {
    scatter(out, slice.first, error, encoder_.places_view());
  } else if (slice.part == &Layer::bias) {
    const float one = 1;
    multiply(
        {.out = out, .left = {&one, error.rows, 1, 0}, .right = error, .transpose_left = true});
  } else {
    // Whole tiles are quicker than the exact rows, and the inputs' padding is there to be read.
    constexpr std::size_t kTile = kLanes / 2;
    multiply({.out = out.slice(0, (slice.count + kTile - 1) / kTile * kTile),
              .left = input_of(slice.layer).band(slice.first, slice.count),
              .right = error,
              .transpose_left = true});
  }
}

void Batch::refresh(const WeightSlice& slice) {
  if (slice.part != &Layer::weights || slice.layer == kEncoderHidden) return;
  transpose(network_.layers[slice.layer].weights.view().slice(slice.first, slice.count),
            transposed_[slice.layer].view().band(slice.first, slice.count));
}

}  // namespace ludovec::vae
