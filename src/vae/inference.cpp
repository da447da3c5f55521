#include "vae/inference.h"

#include <algorithm>

#include "vae/team.h"

namespace ludovec::vae {
namespace {

constexpr std::size_t kBlockRows = 32;      // A block's activations fit in the first-level cache.
constexpr std::size_t kStretchRows = 2048;  // Enough work to be worth waking a thread for.

template <typename Work>
void for_each_stretch(std::size_t rows, const Work& work) {
  if (rows <= kStretchRows) return work(0, rows);
  const std::size_t stretches = (rows + kStretchRows - 1) / kStretchRows;
  Team(stretches).run(stretches, [&](std::size_t i) {
    work(i * kStretchRows, std::min(rows, (i + 1) * kStretchRows));
  });
}

void encode_stretch(const Network& network, const Rows& rows, std::size_t begin, std::size_t end,
                    Matrix& latents) {
  const Schema& schema = network.schema;
  EncoderPass pass(schema, std::min(end - begin, kBlockRows));
  for (std::size_t first = begin; first < end; first += kBlockRows) {
    const std::size_t count = std::min(end - first, kBlockRows);
    for (std::size_t i = 0; i < count; ++i) {
      pass.load(schema, i, rows, first + i, latents.row(first + i).first(schema.direct));
    }
    pass.run(network, 0, count, schema.learned);
    const View mean = pass.posterior.view().slice(0, count).band(0, schema.learned);
    multiply({.out = mean,
              .left = pass.numbers.view(),
              .right = network.anchor.view(),
              .start = mean,
              .rectify = schema.rectified_latent});
    for (std::size_t i = 0; i < count; ++i) {
      std::copy_n(mean.row(i), schema.learned, &latents.row(first + i)[schema.direct]);
    }
  }
}

void read_labels(const Schema& schema, const float* outputs, std::span<std::int32_t> labels) {
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const float* scores = outputs + schema.label_output(i);
    labels[i] =
        static_cast<std::int32_t>(std::max_element(scores, scores + schema.labels[i]) - scores);
  }
}

void decode_stretch(const Network& network, const Matrix& latents, std::size_t begin,
                    std::size_t end, const RowSink& sink) {
  const Schema& schema = network.schema;
  DecoderPass pass(schema, std::min(end - begin, kBlockRows));
  std::vector<std::int32_t> labels(schema.labels.size());
  for (std::size_t first = begin; first < end; first += kBlockRows) {
    const std::size_t count = std::min(end - first, kBlockRows);
    for (std::size_t i = 0; i < count; ++i) {
      std::ranges::copy(latents.row(first + i).subspan(schema.direct), pass.latent(schema).row(i));
    }
    pass.run(network, 0, count);
    for (std::size_t i = 0; i < count; ++i) {
      read_labels(schema, pass.outputs.row(i), labels);
      const std::span numbers(pass.outputs.row(i) + schema.number_output(), schema.numbers());
      std::ranges::copy(latents.row(first + i).first(schema.direct), numbers.begin());
      sink(first + i, labels, numbers);
    }
  }
}

}  // namespace

Matrix encode(const Network& network, const Rows& rows) {
  Matrix latents(rows.count(), network.schema.latent());
  for_each_stretch(latents.rows, [&](std::size_t begin, std::size_t end) {
    encode_stretch(network, rows, begin, end, latents);
  });
  return latents;
}

void decode(const Network& network, const Matrix& latents, const RowSink& sink) {
  for_each_stretch(latents.rows, [&](std::size_t begin, std::size_t end) {
    decode_stretch(network, latents, begin, end, sink);
  });
}

}  // namespace ludovec::vae
