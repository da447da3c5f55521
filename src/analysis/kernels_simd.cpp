#include <cmath>

#include "analysis/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "analysis/kernels_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ludovec::analysis::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kLanes>;

HWY_INLINE float total(hn::Vec<Floats> v) { return hn::GetLane(hn::SumOfLanes(Floats(), v)); }

// 1 / (1 + dx^2 + dy^2), to 11 bits or more: well within the error of the tree.
HWY_INLINE hn::Vec<Floats> student(hn::Vec<Floats> dx, hn::Vec<Floats> dy) {
  return hn::ApproximateReciprocal(hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, hn::Set(Floats(), 1))));
}

std::uint64_t leaf_distances(const float* query, const float* leaf, std::size_t dimensions,
                             float bound, float* distances) {
  const Floats d;
  const std::size_t lanes = hn::Lanes(d);
  std::uint64_t below = 0;
  const auto add_square = [&](hn::Vec<Floats> sum, const float* at, float value) HWY_ATTR {
    const auto difference = hn::Sub(hn::LoadU(d, at), hn::Set(d, value));
    return hn::MulAdd(difference, difference, sum);
  };
  const auto finish = [&](hn::Vec<Floats> sum, std::size_t at) HWY_ATTR {
    hn::StoreU(sum, d, distances + at);
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(d, hn::Lt(sum, hn::Set(d, bound)), bits);
    below |= (bits[0] | std::uint64_t{bits[1]} << 8U) << at;
  };
  // Four sums at once hide the latency of each.
  for (std::size_t i = 0; i < kLeafSize; i += 4 * lanes) {
    auto sum0 = hn::Zero(d);
    auto sum1 = sum0;
    auto sum2 = sum0;
    auto sum3 = sum0;
    for (std::size_t k = 0; k < dimensions; ++k) {
      const float* at = leaf + k * kLeafSize + i;
      sum0 = add_square(sum0, at, query[k]);
      sum1 = add_square(sum1, at + lanes, query[k]);
      sum2 = add_square(sum2, at + 2 * lanes, query[k]);
      sum3 = add_square(sum3, at + 3 * lanes, query[k]);
    }
    finish(sum0, i);
    finish(sum1, i + lanes);
    finish(sum2, i + 2 * lanes);
    finish(sum3, i + 3 * lanes);
  }
  return below;
}

float gaussian_weights(const float* distances, std::size_t count, float precision, float* weights) {
  const Floats d;
  const auto largest_exponent = hn::Set(d, 60.0F);  // keeps weights clear of denormals
  auto sum = hn::Zero(d);
  auto energy = hn::Zero(d);
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const auto exponent =
        hn::Min(hn::Mul(hn::LoadU(d, distances + i), hn::Set(d, precision)), largest_exponent);
    const auto weight = hn::Exp(d, hn::Neg(exponent));
    sum = hn::Add(sum, weight);
    energy = hn::MulAdd(weight, exponent, energy);
    hn::StoreU(weight, d, weights + i);
  }
  const float scale = 1 / total(sum);
  for (std::size_t i = 0; i < count; ++i) weights[i] *= scale;
  return total(energy) * scale - std::log(scale);
}

Force attraction(const float* xs, const float* ys, std::size_t point,
                 const std::int32_t* neighbours, const float* affinities, std::size_t count) {
  const Floats d;
  const hn::RebindToSigned<Floats> indices;
  auto sum_x = hn::Zero(d);
  auto sum_y = hn::Zero(d);
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const auto other = hn::LoadU(indices, neighbours + i);
    const auto dx = hn::Sub(hn::Set(d, xs[point]), hn::GatherIndex(d, xs, other));
    const auto dy = hn::Sub(hn::Set(d, ys[point]), hn::GatherIndex(d, ys, other));
    const auto pull = hn::Mul(hn::LoadU(d, affinities + i), student(dx, dy));
    sum_x = hn::MulAdd(pull, dx, sum_x);
    sum_y = hn::MulAdd(pull, dy, sum_y);
  }
  return {total(sum_x), total(sum_y)};
}

void repulsion(const float* xs, const float* ys, std::size_t count, const Mass* masses,
               std::size_t mass_count, float* force_x, float* force_y, float* q_sums) {
  const Floats d;
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const auto x = hn::LoadU(d, xs + i);
    const auto y = hn::LoadU(d, ys + i);
    auto sum_x = hn::Zero(d);
    auto sum_y = hn::Zero(d);
    auto sum_q = hn::Zero(d);
    for (std::size_t m = 0; m < mass_count; ++m) {
      const auto dx = hn::Sub(x, hn::Set(d, masses[m].x));
      const auto dy = hn::Sub(y, hn::Set(d, masses[m].y));
      const auto q = student(dx, dy);
      const auto weighted = hn::Mul(q, hn::Set(d, masses[m].count));
      const auto push = hn::Mul(weighted, q);
      sum_q = hn::Add(sum_q, weighted);
      sum_x = hn::MulAdd(push, dx, sum_x);
      sum_y = hn::MulAdd(push, dy, sum_y);
    }
    hn::StoreU(sum_x, d, force_x + i);
    hn::StoreU(sum_y, d, force_y + i);
    hn::StoreU(sum_q, d, q_sums + i);
  }
}

}  // namespace ludovec::analysis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ludovec::analysis {

HWY_EXPORT(leaf_distances);
HWY_EXPORT(gaussian_weights);
HWY_EXPORT(attraction);
HWY_EXPORT(repulsion);

std::uint64_t leaf_distances(const float* query, const float* leaf, std::size_t dimensions,
                             float bound, float* distances) {
  return HWY_DYNAMIC_DISPATCH(leaf_distances)(query, leaf, dimensions, bound, distances);
}

float gaussian_weights(const float* distances, std::size_t count, float precision, float* weights) {
  return HWY_DYNAMIC_DISPATCH(gaussian_weights)(distances, count, precision, weights);
}

Force attraction(const float* xs, const float* ys, std::size_t point,
                 const std::int32_t* neighbours, const float* affinities, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(attraction)(xs, ys, point, neighbours, affinities, count);
}

void repulsion(const float* xs, const float* ys, std::size_t count, const Mass* masses,
               std::size_t mass_count, float* force_x, float* force_y, float* q_sums) {
  HWY_DYNAMIC_DISPATCH(repulsion)(xs, ys, count, masses, mass_count, force_x, force_y, q_sums);
}

}  // namespace ludovec::analysis
#endif
