// Seeded random numbers that do not depend on the standard library's distributions.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace ludovec {

/// SplitMix64 (Steele, Lea and Flood, 2014) as a function of a key, so that no draw depends on how
/// many came before it.
inline constexpr std::uint64_t kSplitMixStep = 0x9e3779b97f4a7c15;
constexpr std::uint64_t scramble(std::uint64_t key) {
  key += kSplitMixStep;
  key = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9;
  key = (key ^ (key >> 27)) * 0x94d049bb133111eb;
  return key ^ (key >> 31);
}

/// The same as a stream. It costs nothing to start, so each row of each batch has one of its own,
/// whichever thread takes the row.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  std::uint64_t bits() { return mix(state_ += kSplitMixStep); }
  std::size_t below(std::size_t count) { return bits() % count; }
  /// In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  /// In [-1, 1].
  float symmetric() { return static_cast<float>(2 * uniform() - 1); }

  float normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return static_cast<float>(radius * std::cos(2 * std::numbers::pi * uniform()));
  }

 private:
  static std::uint64_t mix(std::uint64_t x) { return scramble(x - kSplitMixStep); }

  std::uint64_t state_;
};

}  // namespace ludovec
