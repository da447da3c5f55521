#include "vae/inference.h"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "ludovec/error.h"
#include "vae/growing_matrix.h"
#include "vae/team.h"

namespace ludovec::vae {
namespace {

constexpr std::size_t kBlockRows = 32;      // A block's activations fit in the first-level cache.
constexpr std::size_t kStretchRows = 2048;  // Enough work to be worth waking a thread for.
constexpr std::size_t kMostStretches = 32;
constexpr std::size_t kMemoRows = 8 * kBlockRows;

// Stretches are begun in order.
template <typename Work>
void for_each_stretch(std::size_t rows, const Work& work) {
  if (rows <= kStretchRows) return work(0, rows);
  const std::size_t stretches = std::min(rows / kStretchRows + 1, kMostStretches);
  std::atomic<std::size_t> next = 0;
  Team(stretches).run(stretches, [&](std::size_t /*task*/) {
    const std::size_t i = next++;
    work(rows * i / stretches, rows * (i + 1) / stretches);
  });
}

// For so few numbers, a call to memmove takes longer than the copy.
void copy_few(const float* in, std::size_t count, float* out) {
  constexpr std::size_t kStep = 4;
  if (count < kStep) {
    std::copy_n(in, count, out);
    return;
  }
  for (std::size_t i = 0; i + kStep < count; i += kStep)
    std::memcpy(out + i, in + i, kStep * sizeof(float));
  std::memcpy(out + count - kStep, in + count - kStep, kStep * sizeof(float));
}

// Most rows differ from an earlier one in their direct numbers alone. What the rest of a row adds
// to each layer is worked out once, and kept in a memo.
class BlockEncoder {
 public:
  BlockEncoder(const Network& network, const Rows& rows, std::size_t count)
      : network_(network),
        schema_(network.schema),
        rows_(rows),
        memo_(schema_, std::min(count, kMemoRows)),
        block_(schema_, std::min(count, kBlockRows)) {
    if (schema_.learned % kLanes != kNarrowColumns || schema_.rectified_latent) return;
    wide_ -= kNarrowColumns;
    narrow_ = Grid(1, (kNarrowColumns + 1) * schema_.hidden);  // transpose() writes fours
    transpose(network.layers[kEncoderOutput].weights.view().band(wide_, kNarrowColumns),
              narrow_weights());
  }

  void encode(std::size_t first, View latents) {
    const std::size_t count = latents.rows;
    block_.fetch(0, count, rows_, first);
    for (std::size_t i = 0; i < count; ++i)
      copy_few(block_.numbers.row(i), schema_.direct, latents.row(i));
    block_.settle(schema_, 0, count);
    if (used_ + count > memo_.numbers.rows()) used_ = 0;
    const std::size_t first_new = used_;
    for (std::size_t i = 0; i < count; ++i) slots_[i] = recall_or_keep(i);
    if (used_ > first_new) start_layers(first_new, used_ - first_new);
    finish_layers(count);
    for (std::size_t i = 0; i < count; ++i) {
      copy_few(block_.posterior.row(i), schema_.learned, latents.row(i) + schema_.direct);
    }
  }

 private:
  View narrow_weights() { return {narrow_.row(0), kNarrowColumns, schema_.hidden, schema_.hidden}; }

  // The memo's slot for a row of the block.
  std::uint32_t recall_or_keep(std::size_t row) {
    const std::size_t labels = block_.label_columns;
    const std::span places(block_.places_view().row(row), labels);
    const std::span rest(block_.numbers.row(row) + schema_.direct,
                         schema_.numbers() - schema_.direct);
    std::uint32_t& last = last_slot_[static_cast<std::size_t>(places[0]) % kMemoRows];
    if (last < used_ &&
        std::equal(places.begin(), places.end(), &memo_.places[last * labels], std::equal_to()) &&
        std::memcmp(memo_.numbers.row(last) + schema_.direct, rest.data(), rest.size_bytes()) ==
            0) {
      return last;
    }
    last = used_++;
    std::ranges::copy(places, &memo_.places[last * labels]);
    std::ranges::copy(rest, memo_.numbers.row(last) + schema_.direct);
    return last;
  }

  void start_layers(std::size_t first, std::size_t count) {
    const std::size_t rest = schema_.numbers() - schema_.direct;
    const ConstView numbers = memo_.numbers.view().slice(first, count).band(schema_.direct, rest);
    const auto start = [&](const Layer& layer, const Grid& weights, View out) {
      const Places places = memo_.places_view().slice(first, count);
      gather(out, layer.bias.row(0), layer.table.view(),
             layer.table.rows() > 0 ? places : Places{});
      if (weights.rows() == 0) return;
      multiply({.out = out,
                .left = numbers,
                .right = weights.view().slice(schema_.direct, rest),
                .start = out});
    };
    const Layer& hidden = network_.layers[kEncoderHidden];
    start(hidden, hidden.weights, memo_.hidden.view().slice(first, count));
    start(network_.layers[kEncoderOutput], network_.anchor,
          memo_.posterior.view().slice(first, count).band(0, schema_.learned));
  }

  void finish_layers(std::size_t count) {
    multiply({.out = block_.hidden.view().slice(0, count),
              .left = block_.numbers.view(),
              .right = network_.layers[kEncoderHidden].weights.view().slice(0, schema_.direct),
              .start = memo_.hidden.view(),
              .start_rows = slots_.data(),
              .rectify = true});
    multiply({.out = block_.posterior.view().slice(0, count).band(0, wide_),
              .left = block_.hidden.view(),
              .right = network_.layers[kEncoderOutput].weights.view(),
              .start = memo_.posterior.view(),
              .start_rows = slots_.data(),
              .rectify = schema_.rectified_latent});
    if (wide_ == schema_.learned) return;
    multiply_narrow({.out = block_.posterior.view().slice(0, count).band(wide_, kNarrowColumns),
                     .left = block_.hidden.view(),
                     .right = narrow_weights(),
                     .start = memo_.posterior.view().band(wide_, kNarrowColumns),
                     .start_rows = slots_.data()});
  }

  const Network& network_;
  const Schema& schema_;
  const Rows& rows_;
  EncoderPass memo_;
  EncoderPass block_;
  // Outputs just past a whole number of vectors are worked out apart, not padded to one more.
  std::size_t wide_ = schema_.learned;
  Grid narrow_;
  std::uint32_t used_ = 0;
  std::array<std::uint32_t, kMemoRows> last_slot_{};  // By the first label.
  std::array<std::uint32_t, kBlockRows> slots_{};
};

void read_labels(const Schema& schema, const float* outputs, std::span<std::int32_t> labels) {
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const float* scores = outputs + schema.label_output(i);
    float best = scores[0];
#pragma omp simd reduction(max : best)
    for (std::size_t k = 0; k < schema.labels[i]; ++k) best = best > scores[k] ? best : scores[k];
    labels[i] =
        static_cast<std::int32_t>(std::find(scores, scores + schema.labels[i] - 1, best) - scores);
  }
}

void decode_stretch(const Network& network, MatrixView latents, std::size_t begin, std::size_t end,
                    const RowSink& sink) {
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
  GrowingMatrix latents(rows.count(), network.schema.latent());
  const auto encode_stretch = [&](std::size_t begin, std::size_t end) {
    const View out = latents.claim(begin, end);
    BlockEncoder encoder(network, rows, end - begin);
    for (std::size_t first = begin; first < end; first += kBlockRows) {
      const std::size_t count = std::min(end - first, kBlockRows);
      rows.check(first, first + count);
      encoder.encode(first, out.slice(first - begin, count));
    }
  };
  try {
    for_each_stretch(rows.count(), encode_stretch);
  } catch (const InputError&) {
    rows.check(0, rows.count());  // Names the first bad row, whichever a thread came to.
    throw;
  }
  return std::move(latents).finish();
}

void decode(const Network& network, MatrixView latents, const RowSink& sink) {
  for_each_stretch(latents.rows, [&](std::size_t begin, std::size_t end) {
    decode_stretch(network, latents, begin, end, sink);
  });
}

}  // namespace ludovec::vae
