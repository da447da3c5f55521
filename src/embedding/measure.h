// A field as a preset measures it. The default takes the logarithm of sizes and speeds: 1 differs
// more from 2 than 41 does from 42.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "ludovec/embedding.h"

namespace ludovec::embedding {

inline constexpr std::size_t kFirstPosition = 4;  ///< The fields before are sizes and velocities.

inline double signed_log(int value) { return std::copysign(std::log1p(std::abs(value)), value); }

inline double measure_of(Preset preset, std::size_t field, int value) {
  if (preset != Preset::kDefault || field >= kFirstPosition) return value;
  // The logarithms would otherwise take as long as the whole network.
  constexpr int kReach = 256;
  static const auto common = [] {
    std::array<double, 2 * kReach + 1> logs{};
    for (int x = -kReach; x <= kReach; ++x) logs[x + kReach] = signed_log(x);
    return logs;
  }();
  return std::abs(value) <= kReach ? common[value + kReach] : signed_log(value);
}

inline double value_of(Preset preset, std::size_t field, double measure) {
  if (preset != Preset::kDefault || field >= kFirstPosition) return measure;
  return std::copysign(std::expm1(std::abs(measure)), measure);
}

}  // namespace ludovec::embedding
