#include "vae/network.h"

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

void EncoderPass::fetch(std::size_t slot, std::size_t count, const Rows& rows,
                        std::size_t first_row) {
  rows.fetch(first_row, {&places[slot * label_columns], count, label_columns, label_columns},
             numbers.view().slice(slot, count));
}

void EncoderPass::settle(const Schema& schema, std::size_t slot, std::size_t count) {
  std::int32_t first_place = 0;
  for (std::size_t i = 1; i < label_columns; ++i) {
    first_place += static_cast<std::int32_t>(schema.labels[i - 1]);
    for (std::size_t row = slot; row < slot + count; ++row) {
      std::int32_t& label = places[row * label_columns + i];
      if (label != kNoLabel) label += first_place;
    }
  }
  clamp(numbers.view().slice(slot, count), kNumberLimit);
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
