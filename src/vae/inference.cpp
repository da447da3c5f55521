#include "vae/inference.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "vae/team.h"

namespace ludovec::vae {
namespace {

constexpr std::size_t kBlockRows = 32;      // A block's activations fit in the first-level cache.
constexpr std::size_t kStretchRows = 2048;  // Enough work to be worth waking a thread for.
constexpr std::size_t kMostStretches = 64;
constexpr std::size_t kMemoRows = 8 * kBlockRows;

template <typename Work>
void for_each_stretch(std::size_t rows, const Work& work) {
  if (rows <= kStretchRows) return work(0, rows);
  const std::size_t stretches = std::min(rows / kStretchRows + 1, kMostStretches);
  Team(stretches).run(
      stretches, [&](std::size_t i) { work(rows * i / stretches, rows * (i + 1) / stretches); });
}

// Page faults would take longer than filling the matrix does, so threads ask for huge pages ahead.
// The advice is only that: where it is refused, the matrix is made the slow way.
Matrix large_matrix(std::size_t rows, std::size_t columns) {
  Matrix matrix(0, columns);
  matrix.values.reserve(rows * columns);
#ifdef MADV_POPULATE_WRITE
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  void* first = matrix.values.data();
  std::size_t bytes = rows * columns * sizeof(float);
  if (std::align(kHugePage, kHugePage, first, bytes) != nullptr) {
    const std::size_t pages = bytes / kHugePage;
    madvise(first, pages * kHugePage, MADV_HUGEPAGE);
    Team(pages).run(pages, [&](std::size_t page) {
      madvise(static_cast<char*>(first) + page * kHugePage, kHugePage, MADV_POPULATE_WRITE);
    });
  }
#endif
  matrix.values.resize(rows * columns);
  matrix.rows = rows;
  return matrix;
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
        block_(schema_, std::min(count, kBlockRows)) {}

  void encode(std::size_t first, std::size_t count, Matrix& latents) {
    if (used_ + count > memo_.numbers.rows()) used_ = 0;
    const std::size_t first_new = used_;
    for (std::size_t i = 0; i < count; ++i) {
      // The direct numbers are first written out of the way, while their place is being fetched.
      __builtin_prefetch(&latents.row(first + i).front(), 1);
      __builtin_prefetch(&latents.row(first + i).back(), 1);
      memo_.load(schema_, used_, rows_, first + i, {direct_[i].data(), schema_.direct});
      if (schema_.direct > 0) {
        std::memcpy(block_.numbers.row(i), memo_.numbers.row(used_), kLanes * sizeof(float));
      }
      slots_[i] = recall_or_keep();
    }
    if (used_ > first_new) start_layers(first_new, used_ - first_new);
    finish_layers(count);
    for (std::size_t i = 0; i < count; ++i) {
      std::copy_n(direct_[i].data(), schema_.direct, latents.row(first + i).data());
      std::copy_n(block_.posterior.row(i), schema_.learned,
                  &latents.row(first + i)[schema_.direct]);
    }
  }

 private:
  // The memo's slot for the row that was just loaded.
  std::uint32_t recall_or_keep() {
    const Places places = memo_.places_view();
    std::uint32_t& last = last_slot_[static_cast<std::size_t>(*places.row(used_)) % kMemoRows];
    const auto rest = [&](std::size_t slot) { return memo_.numbers.row(slot) + schema_.direct; };
    const bool same = last < used_ &&
                      std::equal(places.row(last), places.row(last + 1), places.row(used_)) &&
                      std::memcmp(rest(last), rest(used_),
                                  (schema_.numbers() - schema_.direct) * sizeof(float)) == 0;
    if (!same) last = used_++;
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
    multiply({.out = block_.posterior.view().slice(0, count).band(0, schema_.learned),
              .left = block_.hidden.view(),
              .right = network_.layers[kEncoderOutput].weights.view(),
              .start = memo_.posterior.view(),
              .start_rows = slots_.data(),
              .rectify = schema_.rectified_latent});
  }

  const Network& network_;
  const Schema& schema_;
  const Rows& rows_;
  EncoderPass memo_;
  EncoderPass block_;
  std::uint32_t used_ = 0;
  std::array<std::uint32_t, kMemoRows> last_slot_{};  // By the first label.
  std::array<std::uint32_t, kBlockRows> slots_{};
  std::array<std::array<float, kLanes>, kBlockRows> direct_{};
};

void read_labels(const Schema& schema, const float* outputs, std::span<std::int32_t> labels) {
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const float* scores = outputs + schema.label_output(i);
    labels[i] =
        static_cast<std::int32_t>(std::max_element(scores, scores + schema.labels[i]) - scores);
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
  Matrix latents = large_matrix(rows.count(), network.schema.latent());
  for_each_stretch(latents.rows, [&](std::size_t begin, std::size_t end) {
    BlockEncoder encoder(network, rows, end - begin);
    for (std::size_t first = begin; first < end; first += kBlockRows) {
      const std::size_t count = std::min(end - first, kBlockRows);
      rows.check(first, first + count);
      encoder.encode(first, count, latents);
    }
  });
  return latents;
}

void decode(const Network& network, MatrixView latents, const RowSink& sink) {
  for_each_stretch(latents.rows, [&](std::size_t begin, std::size_t end) {
    decode_stretch(network, latents, begin, end, sink);
  });
}

}  // namespace ludovec::vae
