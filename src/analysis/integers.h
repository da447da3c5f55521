// Entities as the paper's eight integers, and its two distances between them.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludovec/entities.h"

namespace ludovec::analysis {

inline constexpr std::size_t kFields = 8;
using IntegerRow = std::array<int, kFields>;

/// The number that a label spells, if it spells one in the plain way ("7", not "07").
std::optional<int> label_number(std::string_view label);

/// Numbers the labels of one table. If all of a column's labels are numbers they stand for
/// themselves; otherwise each stands for its place in the table.
class IntegerCoder {
 public:
  explicit IntegerCoder(const EntityTable& table);

  /// `table` uses no other labels than the first did.
  [[nodiscard]] std::vector<IntegerRow> rows(const EntityTable& table) const;

 private:
  std::map<std::string, int> entities_;
  std::map<std::string, int> games_;
};

double jaccard_distance(const IntegerRow& a, const IntegerRow& b);
double euclidean_distance(const IntegerRow& a, const IntegerRow& b);

}  // namespace ludovec::analysis
