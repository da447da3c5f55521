#include "vae/network.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ludovec::vae {
namespace {

Layer zero_layer(std::size_t inputs, std::size_t places, std::size_t outputs) {
  return {Grid(inputs, outputs), Grid(places, outputs), Grid(1, outputs)};
}

void apply_layer(const Layer& layer, ConstView in, Places places, View out, bool rectify) {
  ConstView start{layer.bias.row(0), out.rows, out.columns, 0};
  if (layer.table.rows() > 0) {
    gather(out, layer.bias.row(0), layer.table.view(), places);
    start = out;
  }
  multiply(
      {.out = out, .left = in, .right = layer.weights.view(), .start = start, .rectify = rectify});
}

}  // namespace

Network::Network(Schema network_schema) : schema(std::move(network_schema)) {
  const auto shortcut = [&](std::size_t size) { return schema.shortcuts ? size : 0; };
  layers[kEncoderHidden] = zero_layer(schema.numbers(), schema.places(), schema.hidden);
  layers[kEncoderOutput] =
      zero_layer(schema.hidden, shortcut(schema.places()), 2 * padded(schema.learned));
  layers[kDecoderHidden] = zero_layer(schema.learned, 0, schema.hidden);
  layers[kDecoderOutput] =
      zero_layer(schema.hidden + shortcut(schema.learned), 0, schema.outputs());
  anchor = Grid(shortcut(schema.numbers()), schema.learned);
}

EncoderPass::EncoderPass(const Schema& schema, std::size_t rows)
    : label_columns(schema.labels.size()),
      places(rows * label_columns),
      numbers(rows, schema.numbers()),
      hidden(rows, schema.hidden),
      posterior(rows, 2 * padded(schema.learned)) {}

void EncoderPass::load(const Schema& schema, std::size_t slot, const Rows& rows, std::size_t row,
                       std::span<float> direct) {
  const std::span labels(places.data() + slot * label_columns, label_columns);
  const std::span values(numbers.row(slot), schema.numbers());
  rows.fetch(row, labels, values);
  std::int32_t first_place = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] != kNoLabel) labels[i] += first_place;
    first_place += static_cast<std::int32_t>(schema.labels[i]);
  }
  std::ranges::copy(values.first(direct.size()), direct.begin());
  // Numbers are seldom out of range, and looking is quicker than clamping.
  int outside = 0;
  for (const float value : values) outside |= std::abs(value) > kNumberLimit ? 1 : 0;
  if (outside == 0) return;
  for (float& value : values) value = std::clamp(value, -kNumberLimit, kNumberLimit);
}

void EncoderPass::run(const Network& network, std::size_t first, std::size_t count) {
  const Places labels = places_view().slice(first, count);
  const View middle = hidden.view().slice(first, count);
  apply_layer(network.layers[kEncoderHidden], numbers.view().slice(first, count), labels, middle,
              true);
  apply_layer(network.layers[kEncoderOutput], middle, labels, posterior.view().slice(first, count),
              false);
}

DecoderPass::DecoderPass(const Schema& schema, std::size_t rows)
    : joined(rows, schema.hidden + schema.learned), outputs(rows, schema.outputs()) {}

void DecoderPass::run(const Network& network, std::size_t first, std::size_t count) {
  const View both = joined.view().slice(first, count);
  apply_layer(network.layers[kDecoderHidden], latent(network.schema).slice(first, count), {},
              both.band(0, network.schema.hidden), true);
  apply_layer(network.layers[kDecoderOutput], both, {}, outputs.view().slice(first, count), false);
}

}  // namespace ludovec::vae
