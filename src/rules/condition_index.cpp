#include "rules/condition_index.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "rules/count_simd.h"
#include "rules/facts.h"

namespace ludovec::rules {
namespace {

// Past the exact values, each bin is this much wider than the one before.
constexpr double kBinGrowth = 1.3;

// A closed range singles out rows more easily than a threshold does, and is less often the cause.
constexpr float kClosedRangeCost = 0.6F;
constexpr int kFewBins = 4;

int coarse_value(int value, int exact_within) {
  if (std::abs(value) <= exact_within) return value;
  const double ratio = static_cast<double>(std::abs(value)) / exact_within;
  return sign(value) *
         (exact_within + 1 + static_cast<int>(std::log(ratio) / std::log(kBinGrowth)));
}

void cut_into_bins(ConditionIndex::Column& column) {
  int least = kNoValue;
  int most = -kNoValue;
  for (const int value : column.values) {
    least = std::min(least, value);
    most = std::max(most, value == kNoValue ? -kNoValue : value);
  }
  if (least >= most) return;
  std::vector<std::uint8_t> seen(most - least + 2);
  for (const int value : column.values) seen[std::min(value, most + 1) - least] = 1;
  int open_bin = INT32_MIN;
  for (int value = least; value <= most; ++value) {
    if (seen[value - least] == 0) continue;
    const int coarse = coarse_value(value, column.candidate->exact_within);
    if (std::exchange(open_bin, coarse) != coarse) {
      column.lowest.push_back(value);
      column.highest.emplace_back();
    }
    column.highest.back() = value;
  }
}

}  // namespace

ConditionIndex::ConditionIndex(const FactTable& table) : table_(&table) {
  std::size_t sets = 1;  // BinCounts asks for room before and after the bins.
  for (std::size_t i = 0; i < table.candidates.size(); ++i) {
    if (table.candidates[i].cost == 0) continue;
    Column column{&table.candidates[i], table.column(i), sets, {}, {}};
    cut_into_bins(column);
    if (column.bins() < 2) continue;
    sets += column.bins();
    columns_.push_back(std::move(column));
  }
  row_words_ = ((sets + kBlockWords) / kBlockSets + 1) * kBlockWords;
  mark_rows();
}

// A stretch of rows at a time, word by word, which lets the compiler compare whole vectors.
void ConditionIndex::mark_rows() {
  using Stretch = std::array<std::uint16_t, RowSet::kWordBits>;
  const std::size_t rows = table_->transitions.size();
  bits_.resize((rows + 1) * row_words_);
  std::vector<Stretch> halves;
  for (std::size_t first = 0; first < rows; first += RowSet::kWordBits) {
    halves.assign(2 * row_words_, {});
    for (const Column& column : columns_) {
      std::array<std::int16_t, RowSet::kWordBits> values{};
      std::ranges::copy(column.values.subspan(first, values.size()), values.begin());
      for (int bin = 0; bin < column.bins(); ++bin) {
        const std::size_t set = column.first_set + bin;
        Stretch& half = halves[2 * word_of_set(set) + bit_of_set(set) / 16];
        const auto bit = static_cast<std::uint16_t>(1U << bit_of_set(set) % 16);
        const auto highest = static_cast<std::int16_t>(column.highest[bin]);
        for (std::size_t row = 0; row < half.size(); ++row)
          half[row] |= values[row] <= highest ? bit : std::uint16_t{0};
      }
    }
    for (std::size_t row = 0; row < RowSet::kWordBits; ++row) {
      for (std::size_t word = 0; word < row_words_; ++word) {
        bits_[(first + row) * row_words_ + word] =
            halves[2 * word][row] | std::uint32_t{halves[2 * word + 1][row]} << 16U;
      }
    }
  }
}

void ConditionIndex::count(const RowSet& mask, std::vector<std::int32_t>& counts) const {
  thread_local std::vector<RowGroup> groups;
  groups.clear();
  RowGroup empty;
  empty.rows.fill(&bits_[table_->transitions.size() * row_words_]);
  std::size_t filled = empty.rows.size();
  std::uint32_t total = 0;
  mask.for_each([&](std::size_t row) {
    const int shift = table_->shifts[row / RowSet::kWordBits];
    if (filled == empty.rows.size() || shift != groups.back().shift) {
      groups.push_back({empty.rows, shift});
      filled = 0;
    }
    groups.back().rows[filled++] = &bits_[row * row_words_];
    total += 1U << shift;
  });
  counts.resize(row_words_ / kBlockWords * kBlockSets);
  count_members(groups, total, counts);
}

void ConditionIndex::keep_passing(const BinTest& test, RowSet& rows) const {
  const Column& column = columns_[test.column];
  const ValueRange range{static_cast<std::int16_t>(column.lowest[test.low]),
                         static_cast<std::int16_t>(column.highest[test.high]),
                         static_cast<std::int16_t>(column.highest.back()), test.negated};
  keep_in_range(column.values.data(), range, rows.words);
}

RowSet ConditionIndex::passing(const Conjunction& tests, RowSet rows) const {
  for (const BinTest& test : tests) keep_passing(test, rows);
  return rows;
}

float ConditionIndex::cost(const BinTest& test) const {
  const Column& column = columns_[test.column];
  const bool closed = test.low > 0 && test.high < column.bins() - 1 && column.bins() > kFewBins;
  return column.candidate->cost + (closed ? kClosedRangeCost : 0);
}

float ConditionIndex::cost(const Conjunction& tests) const {
  float sum = 0;
  for (const BinTest& test : tests) sum += cost(test);
  return sum;
}

std::vector<Condition> ConditionIndex::conditions(const Conjunction& tests) const {
  std::vector<Condition> result;
  for (const BinTest& test : tests) {
    const Column& column = columns_[test.column];
    result.push_back(
        {column.candidate->fact, test.low == 0 ? Condition::kNoMin : column.lowest[test.low],
         test.high == column.bins() - 1 ? Condition::kNoMax : column.highest[test.high],
         test.negated});
  }
  return result;
}

Conjunction with_test(Conjunction tests, const BinTest& test) {
  for (BinTest& known : tests) {
    if (known.column != test.column || known.negated || test.negated) continue;
    known.low = std::max(known.low, test.low);
    known.high = std::min(known.high, test.high);
    return tests;
  }
  tests.push_back(test);
  return tests;
}

}  // namespace ludovec::rules
