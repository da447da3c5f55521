#include "rules/count_simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rules/count_simd.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ludovec::rules::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint64_t, kBlockSets / 4>;

// Counts four vectors' worth of bitsets, whose first words start at `sets`.
HWY_INLINE void count_four_vectors(const std::uint64_t* sets, std::span<const MaskWord> mask,
                                   std::uint64_t* counts) {
  const Words d;
  const std::size_t lanes = hn::Lanes(d);
  auto sum0 = hn::Zero(d);
  auto sum1 = sum0;
  auto sum2 = sum0;
  auto sum3 = sum0;
  for (const MaskWord& word : mask) {
    const std::uint64_t* at = sets + word.index * kBlockSets;
    const auto bits = hn::Set(d, word.bits);
    const auto shared = [&](std::size_t vector) HWY_ATTR {
      const auto count = hn::PopulationCount(hn::And(hn::LoadU(d, at + vector * lanes), bits));
      return hn::ShiftLeftSame(count, word.shift);
    };
    sum0 = hn::Add(sum0, shared(0));
    sum1 = hn::Add(sum1, shared(1));
    sum2 = hn::Add(sum2, shared(2));
    sum3 = hn::Add(sum3, shared(3));
  }
  hn::StoreU(sum0, d, counts);
  hn::StoreU(sum1, d, counts + lanes);
  hn::StoreU(sum2, d, counts + 2 * lanes);
  hn::StoreU(sum3, d, counts + 3 * lanes);
}

void count_shared_kernel(const std::uint64_t* blocks, std::size_t words,
                         std::span<const MaskWord> mask, std::span<std::uint64_t> counts) {
  const std::size_t stride = 4 * hn::Lanes(Words());
  for (std::size_t set = 0; set < counts.size(); set += stride) {
    const std::size_t lane = set % kBlockSets;
    count_four_vectors(blocks + (set - lane) * words + lane, mask, &counts[set]);
  }
}

std::uint64_t count_bits_kernel(std::span<const std::uint64_t> words) {
  const Words d;
  auto sum = hn::Zero(d);
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= words.size(); i += hn::Lanes(d)) {
    sum = hn::Add(sum, hn::PopulationCount(hn::LoadU(d, &words[i])));
  }
  std::uint64_t total = hn::GetLane(hn::SumOfLanes(d, sum));
  for (; i < words.size(); ++i) total += hwy::PopCount(words[i]);
  return total;
}

}  // namespace ludovec::rules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ludovec::rules {

HWY_EXPORT(count_shared_kernel);
HWY_EXPORT(count_bits_kernel);

void count_shared(const std::uint64_t* blocks, std::size_t words, std::span<const MaskWord> mask,
                  std::span<std::uint64_t> counts) {
  HWY_DYNAMIC_DISPATCH(count_shared_kernel)(blocks, words, mask, counts);
}

std::uint64_t count_bits(std::span<const std::uint64_t> words) {
  return HWY_DYNAMIC_DISPATCH(count_bits_kernel)(words);
}

}  // namespace ludovec::rules
#endif
