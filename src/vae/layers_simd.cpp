// The kernels that run and update a layer.
#include <algorithm>

#include "vae/kernels.h"
#include "vae/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vae/layers_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ludovec::vae::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Vector = hn::Vec<Floats>;
constexpr Floats kFloats;
constexpr std::size_t kWidth = hn::MaxLanes(kFloats);

// Two vectors across: enough independent sums to hide the FMA's latency, all in registers.
constexpr std::size_t kTileRows = kWidth == 16 ? 8 : 4;

HWY_INLINE Vector tile_start(const Product& p, std::size_t row, std::size_t column) {
  if (p.start_rows != nullptr) row = p.start_rows[row];
  return p.start.data ? hn::Load(kFloats, p.start.row(row) + column) : hn::Zero(kFloats);
}

HWY_INLINE void tile_finish(const Product& p, Vector sum, std::size_t row, std::size_t column) {
  if (p.rectify) sum = hn::Max(sum, hn::Zero(kFloats));
  if (p.gate.data) {
    const Vector gate = hn::Load(kFloats, p.gate.row(row) + column);
    sum = hn::IfThenElseZero(hn::Gt(gate, hn::Zero(kFloats)), sum);
  }
  hn::Store(sum, kFloats, p.out.row(row) + column);
}

template <std::size_t Rows, std::size_t Vectors>
HWY_INLINE void multiply_tile(const Product& p, std::size_t row, std::size_t column) {
  const std::size_t row_step = p.transpose_left ? 1 : p.left.stride;
  const std::size_t depth_step = p.transpose_left ? p.left.stride : 1;
  Vector sums[Rows * Vectors];
#pragma GCC unroll 16
  for (std::size_t i = 0; i < Rows * Vectors; ++i) {
    sums[i] = tile_start(p, row + i / Vectors, column + i % Vectors * kWidth);
  }
  const bool empty = p.right.rows == 0;  // Its data is then null, which takes no offset.
  const float* left = p.left.data + (empty ? 0 : row * row_step);
  const float* right = p.right.data + (empty ? 0 : column);
  for (std::size_t k = 0; k < p.right.rows; ++k) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Rows * Vectors; ++i) {
      sums[i] =
          hn::MulAdd(hn::Set(kFloats, left[k * depth_step + i / Vectors * row_step]),
                     hn::Load(kFloats, right + k * p.right.stride + i % Vectors * kWidth), sums[i]);
    }
  }
#pragma GCC unroll 16
  for (std::size_t i = 0; i < Rows * Vectors; ++i) {
    tile_finish(p, sums[i], row + i / Vectors, column + i % Vectors * kWidth);
  }
}

template <std::size_t Vectors>
HWY_INLINE void multiply_panel(const Product& p, std::size_t column) {
  std::size_t row = 0;
  for (; row + kTileRows <= p.out.rows; row += kTileRows) {
    multiply_tile<kTileRows, Vectors>(p, row, column);
  }
  for (; row < p.out.rows; ++row) multiply_tile<1, Vectors>(p, row, column);
}

void multiply(const Product& product) {
  const Product p = product;  // A copy, which the compiler knows that no store can change.
  const std::size_t columns = padded(p.out.columns);
  std::size_t column = 0;
  for (; column + 2 * kWidth <= columns; column += 2 * kWidth) multiply_panel<2>(p, column);
  if (column < columns) multiply_panel<1>(p, column);
}

void multiply_narrow(const Product& product) {
  const Product p = product;
  for (std::size_t row = 0; row < p.out.rows; ++row) {
    Vector sums[kNarrowColumns];
    for (Vector& sum : sums) sum = hn::Zero(kFloats);
    for (std::size_t k = 0; k < p.left.columns; k += kWidth) {
      const Vector left = hn::Load(kFloats, p.left.row(row) + k);
      for (std::size_t i = 0; i < kNarrowColumns; ++i) {
        sums[i] = hn::MulAdd(left, hn::Load(kFloats, p.right.row(i) + k), sums[i]);
      }
    }
    for (std::size_t i = 0; i < kNarrowColumns; ++i) {
      p.out.row(row)[i] =
          p.start.row(p.start_rows[row])[i] + hn::GetLane(hn::SumOfLanes(kFloats, sums[i]));
    }
  }
}

void clamp(View values, float limit) {
  for (std::size_t row = 0; row < values.rows; ++row) {
    for (std::size_t i = 0; i < values.columns; i += kWidth) {
      float* at = values.row(row) + i;
      hn::Store(hn::Clamp(hn::Load(kFloats, at), hn::Set(kFloats, -limit), hn::Set(kFloats, limit)),
                kFloats, at);
    }
  }
}

constexpr std::size_t kBlock = 4;

HWY_INLINE void transpose_block(const float* in, std::size_t in_stride, float* out,
                                std::size_t out_stride) {
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t i = 0; i < kBlock; ++i) {
    for (std::size_t j = 0; j < kBlock; ++j) out[j * out_stride + i] = in[i * in_stride + j];
  }
#else
  const hn::Full128<float> four;
  const auto a = hn::Load(four, in);
  const auto b = hn::Load(four, in + in_stride);
  const auto c = hn::Load(four, in + 2 * in_stride);
  const auto d = hn::Load(four, in + 3 * in_stride);
  const auto ac_low = hn::InterleaveLower(four, a, c);
  const auto bd_low = hn::InterleaveLower(four, b, d);
  const auto ac_high = hn::InterleaveUpper(four, a, c);
  const auto bd_high = hn::InterleaveUpper(four, b, d);
  hn::Store(hn::InterleaveLower(four, ac_low, bd_low), four, out);
  hn::Store(hn::InterleaveUpper(four, ac_low, bd_low), four, out + out_stride);
  hn::Store(hn::InterleaveLower(four, ac_high, bd_high), four, out + 2 * out_stride);
  hn::Store(hn::InterleaveUpper(four, ac_high, bd_high), four, out + 3 * out_stride);
#endif
}

void transpose(ConstView in, View out) {
  for (std::size_t column = 0; column < in.columns; column += kBlock) {
    for (std::size_t row = 0; row < in.rows; row += kBlock) {
      transpose_block(in.row(row) + column, in.stride, out.row(column) + row, out.stride);
    }
  }
}

HWY_INLINE void add_rows(const float* a, const float* b, float* sum, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kWidth) {
    hn::Store(hn::Add(hn::Load(kFloats, a + i), hn::Load(kFloats, b + i)), kFloats, sum + i);
  }
}

void gather(View out, const float* bias, ConstView table, Places places) {
  const std::size_t columns = padded(out.columns);
  for (std::size_t row = 0; row < out.rows; ++row) {
    const float* sum = bias;
    for (std::size_t i = 0; i < places.columns; ++i) {
      const std::int32_t place = places.row(row)[i];
      if (place == kNoLabel) continue;
      add_rows(sum, table.row(place), out.row(row), columns);
      sum = out.row(row);
    }
    if (sum == bias) std::copy_n(bias, columns, out.row(row));
  }
}

void scatter(View out, std::size_t first, ConstView in, Places places) {
  const std::size_t columns = padded(out.columns);
  for (std::size_t row = 0; row < out.rows; ++row) std::fill_n(out.row(row), columns, 0.0F);
  for (std::size_t row = 0; row < in.rows; ++row) {
    for (std::size_t i = 0; i < places.columns; ++i) {
      // Places before `first`, and kNoLabel, wrap round to past the end.
      const std::size_t target = static_cast<std::size_t>(places.row(row)[i]) - first;
      if (target < out.rows) add_rows(out.row(target), in.row(row), out.row(target), columns);
    }
  }
}

void adam(const AdamStep& step) {
  // Too small to move a weight, but it keeps the means of idle weights from decaying into
  // denormal numbers, which many processors are slow on.
  const Vector trickle = hn::Set(kFloats, 1e-15F);
  const Vector mean_gain = hn::Set(kFloats, 1 - kAdamMeanDecay);
  const Vector square_gain = hn::Set(kFloats, 1 - kAdamSquareDecay);
  const Vector rate = hn::Set(kFloats, step.rate);
  const Vector epsilon = hn::Set(kFloats, step.epsilon);
  const std::size_t columns = padded(step.weights.columns);
  for (std::size_t row = 0; row < step.weights.rows; ++row) {
    float* weights = step.weights.row(row);
    float* means = step.mean.row(row);
    float* squares = step.square.row(row);
    const float* gradients = step.gradient.row(row);
    for (std::size_t i = 0; i < columns; i += kWidth) {
      const Vector gradient = hn::Add(hn::Load(kFloats, gradients + i), trickle);
      Vector mean = hn::Load(kFloats, means + i);
      Vector square = hn::Load(kFloats, squares + i);
      mean = hn::MulAdd(hn::Sub(gradient, mean), mean_gain, mean);
      square = hn::MulAdd(hn::MulSub(gradient, gradient, square), square_gain, square);
      hn::Store(mean, kFloats, means + i);
      hn::Store(square, kFloats, squares + i);
      const Vector change = hn::Div(mean, hn::Add(hn::Sqrt(square), epsilon));
      hn::Store(hn::NegMulAdd(rate, change, hn::Load(kFloats, weights + i)), kFloats, weights + i);
    }
  }
}

}  // namespace ludovec::vae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ludovec::vae {

HWY_EXPORT(multiply);
HWY_EXPORT(multiply_narrow);
HWY_EXPORT(clamp);
HWY_EXPORT(transpose);
HWY_EXPORT(gather);
HWY_EXPORT(scatter);
HWY_EXPORT(adam);

void multiply(const Product& product) { HWY_DYNAMIC_DISPATCH(multiply)(product); }

void multiply_narrow(const Product& product) { HWY_DYNAMIC_DISPATCH(multiply_narrow)(product); }

void clamp(View values, float limit) { HWY_DYNAMIC_DISPATCH(clamp)(values, limit); }

void transpose(ConstView in, View out) { HWY_DYNAMIC_DISPATCH(transpose)(in, out); }

void gather(View out, const float* bias, ConstView table, Places places) {
  HWY_DYNAMIC_DISPATCH(gather)(out, bias, table, places);
}

void scatter(View out, std::size_t first, ConstView in, Places places) {
  HWY_DYNAMIC_DISPATCH(scatter)(out, first, in, places);
}

void adam(const AdamStep& step) { HWY_DYNAMIC_DISPATCH(adam)(step); }

}  // namespace ludovec::vae
#endif
