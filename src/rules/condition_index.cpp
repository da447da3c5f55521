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

// Fills the column's bins, and returns each row's bin; one past the last for no value.
std::vector<std::uint16_t> cut_into_bins(std::span<const std::int16_t> values,
                                         ConditionIndex::Column& column) {
  int least = kNoValue;
  int most = -kNoValue;
  for (const int value : values) {
    least = std::min(least, value);
    most = std::max(most, value == kNoValue ? -kNoValue : value);
  }
  if (least >= most) return {};
  std::vector<std::uint16_t> bin_of(most - least + 2);
  const auto slot = [&](int value) { return std::min(value, most + 1) - least; };
  for (const int value : values) bin_of[slot(value)] = 1;
  int open_bin = INT32_MIN;
  for (int value = least; value <= most; ++value) {
    if (bin_of[slot(value)] == 0) continue;
    const int coarse = coarse_value(value, column.candidate->exact_within);
    if (std::exchange(open_bin, coarse) != coarse) {
      column.lowest.push_back(value);
      column.highest.emplace_back();
    }
    column.highest.back() = value;
    bin_of[slot(value)] = column.bins() - 1;
  }
  bin_of.back() = column.bins();
  std::vector<std::uint16_t> bins(values.size());
  std::ranges::transform(values, bins.begin(), [&](int value) { return bin_of[slot(value)]; });
  return bins;
}

}  // namespace

ConditionIndex::ConditionIndex(const FactTable& table)
    : table_(&table), words_(table.rows.words.size()) {
  std::vector<std::vector<std::uint16_t>> bins;
  for (std::size_t i = 0; i < table.candidates.size(); ++i) {
    if (table.candidates[i].cost == 0) continue;
    Column column{&table.candidates[i], sets_, {}, {}};
    std::vector<std::uint16_t> row_bins = cut_into_bins(table.column(i), column);
    if (column.bins() < 2) continue;
    sets_ += column.bins();
    columns_.push_back(std::move(column));
    bins.push_back(std::move(row_bins));
  }
  sets_ = (sets_ + kBlockSets - 1) / kBlockSets * kBlockSets;
  bits_.resize(sets_ * words_);
  std::vector<std::uint64_t> in_bin;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    in_bin.assign(columns_[i].bins() + 1, 0);
    for (std::size_t word = 0; word < words_; ++word) {
      const std::uint16_t* row_bins = &bins[i][word * RowSet::kWordBits];
      for (std::size_t bit = 0; bit < RowSet::kWordBits; ++bit) {
        in_bin[row_bins[bit]] |= std::uint64_t{1} << bit;
      }
      std::uint64_t so_far = 0;
      for (int bin = 0; bin < columns_[i].bins(); ++bin) {
        so_far |= std::exchange(in_bin[bin], 0);
        bits_[position(columns_[i].first_set + bin, word)] = so_far;
      }
    }
  }
}

std::size_t ConditionIndex::position(std::size_t set, std::size_t word) const {
  return (set / kBlockSets * words_ + word) * kBlockSets + set % kBlockSets;
}

void ConditionIndex::count(const RowSet& mask, std::vector<std::uint64_t>& counts) const {
  thread_local std::vector<MaskWord> words;
  words.clear();
  for (std::uint32_t i = 0; i < words_; ++i) {
    if (mask.words[i] != 0) words.push_back({mask.words[i], i, table_->shifts[i]});
  }
  counts.resize(sets_);
  count_shared(bits_.data(), words_, words, counts);
}

void ConditionIndex::keep_passing(const BinTest& test, RowSet& rows) const {
  const Column& column = columns_[test.column];
  const auto at_most = [&](int bin, std::size_t word) {
    return bin < 0 ? 0 : bits_[position(column.first_set + bin, word)];
  };
  for (std::size_t word = 0; word < words_; ++word) {
    if (rows.words[word] == 0) continue;
    const std::uint64_t inside = at_most(test.high, word) & ~at_most(test.low - 1, word);
    rows.words[word] &= test.negated ? at_most(column.bins() - 1, word) & ~inside : inside;
  }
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
