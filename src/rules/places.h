// Where the births of one source take place, row by row of their parent's table.
#pragma once

#include <map>
#include <vector>

#include "rules/births.h"
#include "rules/decision_list.h"

namespace ludovec::rules {

class BirthPlaces {
 public:
  BirthPlaces(const FactTable& table, const BirthSource& source);

  /// The rows in which there is a birth.
  [[nodiscard]] const RowSet& born() const { return born_; }

  /// Conditions that tell the place among `rows`, such as the way that the player faces. The last
  /// has none.
  [[nodiscard]] std::vector<ListRule> split(const ConditionIndex& index, const RowSet& rows,
                                            const ListOptions& options) const;

  /// The commonest places of the births among `rows`, each with its share of them.
  [[nodiscard]] std::vector<Outcome> outcomes(const RowSet& rows) const;

 private:
  [[nodiscard]] std::vector<Place> places(const RowSet& rows) const;

  std::map<std::size_t, Box> boxes_;
  RowSet born_;
};

}  // namespace ludovec::rules
