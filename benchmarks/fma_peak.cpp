// Prints the float operations a second that all cores reach on nothing but fused multiply-adds.
#include <fmt/core.h>
#include <omp.h>

#include <algorithm>

#include "vae/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "../benchmarks/fma_peak.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace peak::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Returns the operations done.
double spin(float seed) {
  constexpr int kChains = 12;  // Enough to hide the latency, and few enough for 16 registers.
  constexpr int kRounds = 20'000'000;
  const hn::ScalableTag<float> floats;
  const auto half = hn::Set(floats, seed / 2);
  hn::Vec<decltype(floats)> chains[kChains];
  for (int i = 0; i < kChains; ++i) chains[i] = hn::Set(floats, seed * static_cast<float>(i));
  for (int round = 0; round < kRounds; ++round) {
#pragma GCC unroll 12
    for (auto& chain : chains) chain = hn::MulAdd(chain, half, half);
  }
  float sum = 0;
  for (const auto& chain : chains) sum += hn::GetLane(chain);
  return sum > 0 ? 2.0 * kChains * kRounds * static_cast<double>(hn::Lanes(floats)) : 0;
}

}  // namespace peak::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace peak {

HWY_EXPORT(spin);

double rate(float seed) {
  double operations = 0;
  const double start = omp_get_wtime();
#pragma omp parallel reduction(+ : operations)
  operations += HWY_DYNAMIC_DISPATCH(spin)(seed);
  return operations / (omp_get_wtime() - start);
}

}  // namespace peak

// The seed comes from argc so that the compiler cannot know it.
int main(int argc, char** /*argv*/) try {
  double best = 0;
  for (int i = 0; i < 5; ++i) best = std::max(best, peak::rate(static_cast<float>(argc)));
  fmt::print("{}\n", best);
} catch (const std::exception&) {
  return 1;
}
#endif
