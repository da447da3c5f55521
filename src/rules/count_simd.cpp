#include "rules/count_simd.h"

#include <algorithm>
#include <bit>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rules/count_simd.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ludovec::rules::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint32_t, kBlockWords>;

// Counts are kept as planes: plane p holds bit p of the count of every set. This adds 2^Level rows
// into the lowest `Level` planes with full adders, and returns what carries into the next.
template <int Level>
HWY_INLINE hn::Vec<Words> add_rows(const std::uint32_t* const* rows, std::size_t word,
                                   hn::Vec<Words>* planes) {
  if constexpr (Level == 0) {
    return hn::LoadU(Words(), *rows + word);
  } else {
    const auto first = add_rows<Level - 1>(rows, word, planes);
    const auto second = add_rows<Level - 1>(rows + (1 << (Level - 1)), word, planes);
    const auto either = hn::Xor(first, second);
    const auto before = planes[Level - 1];
    planes[Level - 1] = hn::Xor(before, either);
    return hn::OrAnd(hn::And(first, second), before, either);
  }
}

// The planes of one vector of words lie together, from `stored` on.
HWY_INLINE void add_group(const RowGroup& group, std::size_t word, int planes,
                          std::uint32_t* stored) {
  const Words d;
  const auto plane = [&](int level)
                         HWY_ATTR { return stored + (group.shift + level) * hn::Lanes(d); };
  std::array<hn::Vec<Words>, RowGroup::kLevels> low;
  for (int level = 0; level < RowGroup::kLevels; ++level) low[level] = hn::LoadU(d, plane(level));
  auto carry = add_rows<RowGroup::kLevels>(group.rows.data(), word, low.data());
  for (int level = 0; level < RowGroup::kLevels; ++level) hn::StoreU(low[level], d, plane(level));
  for (int level = RowGroup::kLevels; group.shift + level < planes; ++level) {
    const auto before = hn::LoadU(d, plane(level));
    hn::StoreU(hn::Xor(before, carry), d, plane(level));
    carry = hn::And(before, carry);
  }
}

// Eight planes at a time give one byte of the counts of four sets in each lane.
HWY_INLINE void read_planes(const std::uint32_t* stored, int planes, std::int32_t* counts) {
  const Words d;
  const hn::RebindToSigned<Words> di;
  for (int first = 0; first < planes; first += 8) {
    for (int bit = 0; bit < 8; ++bit) {
      auto bytes = hn::Zero(d);
      for (int plane = std::min(planes, first + 8); plane-- > first;) {
        const auto bits = hn::ShiftRightSame(hn::LoadU(d, stored + plane * hn::Lanes(d)), bit);
        bytes = hn::OrAnd(hn::Add(bytes, bytes), bits, hn::Set(d, 0x01010101));
      }
      for (int byte = 0; byte < 4; ++byte, bytes = hn::ShiftRight<8>(bytes)) {
        std::int32_t* count = counts + (8 * byte + bit) * kBlockWords;
        auto part = hn::BitCast(di, hn::And(bytes, hn::Set(d, 0xFF)));
        if (first > 0) part = hn::Or(hn::ShiftLeftSame(part, first), hn::LoadU(di, count));
        hn::StoreU(part, di, count);
      }
    }
  }
}

void count_members_kernel(std::span<const RowGroup> groups, std::uint32_t total,
                          std::span<std::int32_t> counts) {
  const std::size_t lanes = hn::Lanes(Words());
  const std::size_t words = counts.size() / 32;
  const int planes = static_cast<int>(std::bit_width(total | 1U));
  const std::size_t room = planes + RowGroup::kLevels;
  thread_local std::vector<std::uint32_t> scratch;
  scratch.assign(words * room, 0);
  std::uint32_t* stored = scratch.data();
  for (const RowGroup& group : groups) {
    for (std::size_t word = 0; word < words; word += lanes)
      add_group(group, word, planes, stored + word * room);
  }
  for (std::size_t word = 0; word < words; word += lanes) {
    read_planes(stored + word * room, planes,
                &counts[word / kBlockWords * kBlockSets + word % kBlockWords]);
  }
}

void keep_in_range_kernel(const std::int16_t* values, ValueRange range,
                          std::span<std::uint64_t> words) {
  const hn::CappedTag<std::int16_t, 32> d;
  for (std::uint64_t& word : words) {
    std::uint64_t failing = 0;
    for (std::size_t row = 0; row < 64 && word != 0; row += hn::Lanes(d)) {
      const auto value = hn::LoadU(d, values + row);
      auto fails =
          hn::Or(hn::Lt(value, hn::Set(d, range.low)), hn::Gt(value, hn::Set(d, range.high)));
      if (range.outside) fails = hn::Or(hn::Not(fails), hn::Gt(value, hn::Set(d, range.most)));
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(d, fails, bits.data());
      for (std::size_t lane = 0; lane < hn::Lanes(d); lane += 8)
        failing |= std::uint64_t{bits[lane / 8]} << (row + lane);
    }
    word &= ~failing;
    values += 64;
  }
}

Ceiling find_ceiling_kernel(const BinCounts& counts, const Yardstick& yardstick) {
  const hn::CappedTag<float, 8> d;
  const hn::RebindToSigned<decltype(d)> di;
  using Counts = hn::Vec<decltype(di)>;
  const auto all_wanted = hn::Set(di, counts.wanted[counts.bins - 1]);
  const auto all_unwanted = hn::Set(di, counts.unwanted[counts.bins - 1]);
  auto gain = hn::Zero(d);
  auto promise = hn::Zero(d);
  auto surprise = hn::Zero(d);
  for (int bin = 0; bin < counts.bins; bin += static_cast<int>(hn::Lanes(d))) {
    const auto real = hn::FirstN(di, counts.bins - bin);
    const auto rate = [&](Counts wanted_rows, Counts unwanted_rows) HWY_ATTR {
      const auto wanted = hn::ConvertTo(d, hn::IfThenElseZero(real, wanted_rows));
      const auto unwanted = hn::ConvertTo(d, hn::IfThenElseZero(real, unwanted_rows));
      const auto rows = hn::Add(wanted, unwanted);
      const auto excess =
          hn::ZeroIfNegative(hn::NegMulAdd(hn::Set(d, yardstick.base_rate), rows, wanted));
      gain = hn::Max(gain, hn::NegMulAdd(hn::Set(d, yardstick.false_alarm), unwanted, wanted));
      promise = hn::Max(
          promise, hn::Div(hn::Mul(excess, excess), hn::Add(rows, hn::Set(d, yardstick.padding))));
      const auto lead = hn::ZeroIfNegative(hn::NegMulAdd(hn::Set(d, yardstick.rate), rows, wanted));
      const auto spread = hn::Mul(rows, hn::Sub(hn::Set(d, yardstick.rows), rows));
      surprise = hn::Max(surprise, hn::Div(hn::Mul(lead, lead), hn::Max(spread, hn::Set(d, 1))));
    };
    const auto before = [&](const std::int32_t* up_to) HWY_ATTR {
      return hn::IfThenZeroElse(hn::FirstN(di, bin == 0 ? 1 : 0), hn::LoadU(di, up_to + bin - 1));
    };
    const auto wanted = hn::LoadU(di, counts.wanted + bin);
    const auto unwanted = hn::LoadU(di, counts.unwanted + bin);
    const auto wanted_here = hn::Sub(wanted, before(counts.wanted));
    const auto unwanted_here = hn::Sub(unwanted, before(counts.unwanted));
    rate(wanted, unwanted);
    rate(hn::Sub(all_wanted, wanted), hn::Sub(all_unwanted, unwanted));
    rate(wanted_here, unwanted_here);
    if (counts.negations)
      rate(hn::Sub(all_wanted, wanted_here), hn::Sub(all_unwanted, unwanted_here));
  }
  return {hn::GetLane(hn::MaxOfLanes(d, gain)), hn::GetLane(hn::MaxOfLanes(d, promise)),
          hn::GetLane(hn::MaxOfLanes(d, surprise))};
}

std::uint64_t count_bits_kernel(std::span<const std::uint64_t> words) {
  const hn::ScalableTag<std::uint64_t> d;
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

HWY_EXPORT(count_members_kernel);
HWY_EXPORT(keep_in_range_kernel);
HWY_EXPORT(find_ceiling_kernel);
HWY_EXPORT(count_bits_kernel);

void count_members(std::span<const RowGroup> groups, std::uint32_t total,
                   std::span<std::int32_t> counts) {
  HWY_DYNAMIC_DISPATCH(count_members_kernel)(groups, total, counts);
}

void keep_in_range(const std::int16_t* values, ValueRange range, std::span<std::uint64_t> words) {
  HWY_DYNAMIC_DISPATCH(keep_in_range_kernel)(values, range, words);
}

Ceiling find_ceiling(const BinCounts& counts, const Yardstick& yardstick) {
  return HWY_DYNAMIC_DISPATCH(find_ceiling_kernel)(counts, yardstick);
}

std::uint64_t count_bits(std::span<const std::uint64_t> words) {
  return HWY_DYNAMIC_DISPATCH(count_bits_kernel)(words);
}

}  // namespace ludovec::rules
#endif
