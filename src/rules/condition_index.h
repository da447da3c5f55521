// Every candidate condition of a fact table, as one bit in each of its rows.
//
// A fact's values are cut into bins, and only the sets "at most this bin" are stored. Any range of
// bins is the difference of two such sets, and so is its count. The bits of a row lie together, so
// that counting takes time only for the rows that a rule still covers.
#pragma once

#include <cstdint>
#include <vector>

#include "rules/fact_table.h"

namespace ludovec::rules {

/// A condition in terms of the index.
struct BinTest {
  int column = 0;
  int low = 0;
  int high = 0;
  bool negated = false;
  bool operator==(const BinTest&) const = default;
};

using Conjunction = std::vector<BinTest>;

class ConditionIndex {
 public:
  struct Column {
    const Candidate* candidate = nullptr;
    std::span<const std::int16_t> values;
    std::size_t first_set = 0;
    std::vector<int> lowest;  ///< The least and the greatest value seen in each bin.
    std::vector<int> highest;

    [[nodiscard]] int bins() const { return static_cast<int>(lowest.size()); }
  };

  /// `table` must outlive the index.
  explicit ConditionIndex(const FactTable& table);

  [[nodiscard]] const FactTable& table() const { return *table_; }
  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }

  /// For each stored set, the weight of its rows that are also in `mask`.
  void count(const RowSet& mask, std::vector<std::int32_t>& counts) const;

  /// Leaves in `rows` those that pass.
  void keep_passing(const BinTest& test, RowSet& rows) const;
  [[nodiscard]] RowSet passing(const Conjunction& tests, RowSet rows) const;

  [[nodiscard]] float cost(const BinTest& test) const;
  [[nodiscard]] float cost(const Conjunction& tests) const;
  [[nodiscard]] std::vector<Condition> conditions(const Conjunction& tests) const;

 private:
  void mark_rows();

  const FactTable* table_;
  std::vector<Column> columns_;
  std::size_t row_words_ = 0;
  std::vector<std::uint32_t> bits_;  // row by row, and then a row that is in no set
};

/// Adds `test`, merging it with a range on the same fact.
Conjunction with_test(Conjunction tests, const BinTest& test);

}  // namespace ludovec::rules
