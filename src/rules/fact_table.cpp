#include "rules/fact_table.h"

#include <algorithm>
#include <cmath>

#include "rules/count_simd.h"

namespace ludovec::rules {

double FactTable::weight(const RowSet& set) const {
  std::uint64_t sum = 0;
  for (auto first = shifts.begin(); first != shifts.end();) {
    const auto end = std::find_if(first, shifts.end(), [&](int shift) { return shift != *first; });
    sum += count_bits(std::span(set.words).subspan(first - shifts.begin(), end - first)) << *first;
    first = end;
  }
  return static_cast<double>(sum);
}

double FactTable::transitions_per_moment(const RowSet& set) const {
  // Moments far apart may share a bit, which errs on the side of caution.
  constexpr std::size_t kMoments = 1 << 15;
  RowSet seen(kMoments);
  RowSet spells(kMoments);
  const int spell = 4;
  set.for_each([&](std::size_t row) {
    seen.insert(transitions[row].moment % kMoments);
    spells.insert((transitions[row].moment >> spell) % kMoments);
  });
  const double w = 0.3;
  return std::max(1.0, weight(set) / std::max(1.0, std::pow(count_bits(seen.words), 1 - w) *
                                                       std::pow(count_bits(spells.words), w)));
}

}  // namespace ludovec::rules
