// The learner's inner loops: population counts, dispatched at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace ludovec::rules {

/// Bitsets are stored in blocks of this many, word by word, so that one vector holds the same word
/// of several bitsets. Counting then needs no sum across lanes, and skips a mask's empty words.
inline constexpr std::size_t kBlockSets = 32;

/// A word of a mask that is not 0. Each of its rows counts 2^shift times.
struct MaskWord {
  std::uint64_t bits;
  std::uint32_t index;
  std::int32_t shift;
};

/// For each bitset of `blocks`, which have `words` words each, how many rows it shares with `mask`.
/// `counts` has kBlockSets entries for each block.
void count_shared(const std::uint64_t* blocks, std::size_t words, std::span<const MaskWord> mask,
                  std::span<std::uint64_t> counts);

std::uint64_t count_bits(std::span<const std::uint64_t> words);

}  // namespace ludovec::rules
