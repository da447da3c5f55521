// The kernels of the objective. Each loss shares its one pass with its gradient.
#include <algorithm>
#include <cmath>
#include <limits>

#include "vae/kernels.h"
#include "vae/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vae/losses_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// After highway.h, which it needs.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace ludovec::vae::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::ScalableTag<float>;
using Values = hn::Vec<Lanes>;
constexpr Lanes kAll;
constexpr std::size_t kStep = hn::MaxLanes(kAll);

HWY_INLINE Values all(float value) { return hn::Set(kAll, value); }
HWY_INLINE Values load(const float* values) { return hn::Load(kAll, values); }
HWY_INLINE float total(Values values) { return hn::GetLane(hn::SumOfLanes(kAll, values)); }

// Bounded, so that nothing overflows and no product of two results is denormal.
HWY_INLINE Values bounded_exp(Values x) {
  return hn::Exp(kAll, hn::Min(hn::Max(x, all(-30)), all(10)));
}

struct Gaussian {
  Values mean;
  Values log_variance;
  Values variance;
  Values offset;  // Of the draw from the mean.
};

HWY_INLINE Gaussian gaussian_at(const Posterior& posterior, std::size_t row, std::size_t i) {
  const Values mean = load(posterior.mean.row(row) + i);
  const Values log_variance = load(posterior.log_variance.row(row) + i);
  const Values deviation = bounded_exp(hn::Mul(log_variance, all(0.5F)));
  return {posterior.rectify ? hn::Max(mean, all(0)) : mean, log_variance,
          hn::Mul(deviation, deviation), hn::Mul(deviation, load(posterior.noise.row(row) + i))};
}

float add_draw(const Posterior& posterior, View latent) {
  Values twice_kl = all(0);
  for (std::size_t row = 0; row < latent.rows; ++row) {
    for (std::size_t i = 0; i < latent.columns; i += kStep) {
      const Gaussian g = gaussian_at(posterior, row, i);
      float* out = latent.row(row) + i;
      hn::Store(hn::Add(load(out), hn::Add(g.mean, g.offset)), kAll, out);
      const Values term = hn::Sub(hn::MulAdd(g.mean, g.mean, g.variance), g.log_variance);
      twice_kl = hn::Add(twice_kl, hn::Sub(term, all(1)));
    }
  }
  return total(twice_kl) / 2;
}

void draw_gradient(const Posterior& posterior, ConstView latent_gradient, float kl_weight,
                   View mean_gradient, View log_variance_gradient) {
  for (std::size_t row = 0; row < latent_gradient.rows; ++row) {
    for (std::size_t i = 0; i < latent_gradient.columns; i += kStep) {
      const Gaussian g = gaussian_at(posterior, row, i);
      const Values upstream = load(latent_gradient.row(row) + i);
      Values for_mean = hn::MulAdd(all(kl_weight), g.mean, upstream);
      if (posterior.rectify) for_mean = hn::IfThenElseZero(hn::Gt(g.mean, all(0)), for_mean);
      hn::Store(for_mean, kAll, mean_gradient.row(row) + i);
      const Values from_kl = hn::Mul(all(kl_weight), hn::Sub(g.variance, all(1)));
      hn::Store(hn::Mul(all(0.5F), hn::MulAdd(upstream, g.offset, from_kl)), kAll,
                log_variance_gradient.row(row) + i);
    }
  }
}

// Scores every output as if its target were 0, then corrects the few whose target is 1.
float sigmoid_loss(View outputs, Places targets, const float* weights) {
  Values loss = all(0);
  float correction = 0;
  for (std::size_t row = 0; row < outputs.rows; ++row) {
    float* out = outputs.row(row);
    const std::int32_t* places = targets.row(row);
    for (std::size_t i = 0; i < targets.columns; ++i) correction += out[places[i]];
    for (std::size_t i = 0; i < outputs.columns; i += kStep) {
      const Values logit = load(out + i);
      const Values weight = load(weights + i);
      const Values small = bounded_exp(hn::Neg(hn::Abs(logit)));
      const Values sum = hn::Add(small, all(1));
      loss = hn::MulAdd(weight, hn::Add(hn::Max(logit, all(0)), hn::Log(kAll, sum)), loss);
      const Values share = hn::IfThenElse(hn::Gt(logit, all(0)), all(1), small);
      hn::Store(hn::Div(hn::Mul(weight, share), sum), kAll, out + i);
    }
    for (std::size_t i = 0; i < targets.columns; ++i) out[places[i]] -= 1;
  }
  return total(loss) - correction;
}

float softmax_loss(View outputs, Places targets) {
  const std::size_t count = outputs.columns;
  float loss = 0;
  for (std::size_t row = 0; row < outputs.rows; ++row) {
    float* out = outputs.row(row);
    const std::int32_t target = *targets.row(row);
    Values peak = all(std::numeric_limits<float>::lowest());
    for (std::size_t i = 0; i < count; i += kStep) {
      peak = hn::IfThenElse(hn::FirstN(kAll, std::min(count - i, kStep)),
                            hn::Max(peak, load(out + i)), peak);
    }
    peak = hn::MaxOfLanes(kAll, peak);
    loss += hn::GetLane(peak) - out[target];
    Values sums = all(0);
    for (std::size_t i = 0; i < count; i += kStep) {
      const Values odds = hn::IfThenElseZero(hn::FirstN(kAll, std::min(count - i, kStep)),
                                             bounded_exp(hn::Sub(load(out + i), peak)));
      hn::Store(odds, kAll, out + i);
      sums = hn::Add(sums, odds);
    }
    const float sum = total(sums);
    loss += std::log(sum);
    for (std::size_t i = 0; i < count; i += kStep) {
      hn::Store(hn::Mul(load(out + i), all(1 / sum)), kAll, out + i);
    }
    // Narrow vectors stop short of the padding, which goes back through the layer too.
    if constexpr (kStep < kLanes) std::fill(out + count, out + padded(count), 0.0F);
    out[target] -= 1;
  }
  return loss;
}

float squared_loss(View outputs, ConstView targets, const float* weights) {
  Values twice_loss = all(0);
  for (std::size_t row = 0; row < outputs.rows; ++row) {
    for (std::size_t i = 0; i < outputs.columns; i += kStep) {
      const Values error = hn::Sub(load(outputs.row(row) + i), load(targets.row(row) + i));
      const Values gradient = hn::Mul(load(weights + i), error);
      twice_loss = hn::MulAdd(gradient, error, twice_loss);
      hn::Store(gradient, kAll, outputs.row(row) + i);
    }
  }
  return total(twice_loss) / 2;
}

}  // namespace ludovec::vae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ludovec::vae {

HWY_EXPORT(add_draw);
HWY_EXPORT(draw_gradient);
HWY_EXPORT(sigmoid_loss);
HWY_EXPORT(softmax_loss);
HWY_EXPORT(squared_loss);

float add_draw(const Posterior& posterior, View latent) {
  return HWY_DYNAMIC_DISPATCH(add_draw)(posterior, latent);
}

void draw_gradient(const Posterior& posterior, ConstView latent_gradient, float kl_weight,
                   View mean_gradient, View log_variance_gradient) {
  const auto kernel = HWY_DYNAMIC_DISPATCH(draw_gradient);
  kernel(posterior, latent_gradient, kl_weight, mean_gradient, log_variance_gradient);
}

float sigmoid_loss(View outputs, Places targets, const float* weights) {
  return HWY_DYNAMIC_DISPATCH(sigmoid_loss)(outputs, targets, weights);
}

float softmax_loss(View outputs, Places targets) {
  return HWY_DYNAMIC_DISPATCH(softmax_loss)(outputs, targets);
}

float squared_loss(View outputs, ConstView targets, const float* weights) {
  return HWY_DYNAMIC_DISPATCH(squared_loss)(outputs, targets, weights);
}

}  // namespace ludovec::vae
#endif
