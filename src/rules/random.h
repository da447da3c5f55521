// Random numbers as a function of a key, so that no draw depends on how many came before it.
#pragma once

#include <cstdint>

namespace ludovec::rules {

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr std::uint64_t scramble(std::uint64_t key) {
  key += 0x9E3779B97F4A7C15U;
  key = (key ^ key >> 30U) * 0xBF58476D1CE4E5B9U;
  key = (key ^ key >> 27U) * 0x94D049BB133111EBU;
  return key ^ key >> 31U;
}

}  // namespace ludovec::rules
