// The learner's inner loops, dispatched at run time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ludovec::rules {

/// A row has one bit for each set, in blocks of this many words. Neighbouring sets take the same
/// bit of neighbouring words, so that their counts come out in order on vectors of any width.
inline constexpr std::size_t kBlockWords = 16;
inline constexpr std::size_t kBlockSets = 32 * kBlockWords;

constexpr std::size_t word_of_set(std::size_t set) {
  return set / kBlockSets * kBlockWords + set % kBlockWords;
}
constexpr std::size_t bit_of_set(std::size_t set) { return set % kBlockSets / kBlockWords; }

/// Rows that each count 2^shift times.
struct RowGroup {
  static constexpr int kLevels = 4;

  std::array<const std::uint32_t*, std::size_t{1} << kLevels> rows{};
  int shift = 0;
};

/// For each set, the weight of the rows that are in it; `total` is that of all the rows. `counts`
/// has kBlockSets entries for each block of a row.
void count_members(std::span<const RowGroup> groups, std::uint32_t total,
                   std::span<std::int32_t> counts);

/// Leaves in `words` the rows whose value is within [low, high]; or, if `outside`, those whose
/// value is not, nor above `most`.
struct ValueRange {
  std::int16_t low, high, most;
  bool outside;
};
void keep_in_range(const std::int16_t* values, ValueRange range, std::span<std::uint64_t> words);

/// Counts of the rows up to each bin of one fact. The entry before the first bin and a vector's
/// worth after the last must be readable.
struct BinCounts {
  const std::int32_t* wanted;
  const std::int32_t* unwanted;
  int bins;
  bool negations;  ///< Whether "is not this bin" counts as a test.
};

/// With w wanted and u unwanted rows passing a test, its gain is w - false_alarm * u. Its promise
/// is (w - base_rate * (w + u))^2 / (w + u + padding), or 0 where w is below that base rate.
/// Its surprise is likewise (w - rate * (w + u))^2 / ((w + u) * (rows - w - u)).
struct Yardstick {
  float false_alarm, base_rate, padding;
  float rate, rows;  ///< Of all the rows that were counted.
};
struct Ceiling {
  float gain, promise, surprise;
};

/// The most that any threshold, or any single bin, of the fact achieves.
Ceiling find_ceiling(const BinCounts& counts, const Yardstick& yardstick);

std::uint64_t count_bits(std::span<const std::uint64_t> words);

}  // namespace ludovec::rules
