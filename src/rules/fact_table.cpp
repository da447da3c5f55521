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
  // Nor are the frames of one short spell quite independent.
  constexpr std::size_t kSpell = 64;
  constexpr double kSpellWeight = 0.4;
  RowSet moments(kMoments);
  RowSet spells(kMoments / kSpell);
  set.for_each([&](std::size_t row) {
    const std::size_t moment = transitions[row].moment % kMoments;
    moments.insert(moment);
    spells.insert(moment / kSpell);
  });
  const double evidence = std::pow(count_bits(moments.words), 1 - kSpellWeight) *
                          std::pow(count_bits(spells.words), kSpellWeight);
  return std::max(1.0, weight(set) / std::max(1.0, evidence));
}

}  // namespace ludovec::rules
