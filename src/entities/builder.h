// Fills an entity table row by row, giving each label one index.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/label_numbers.h"
#include "ludovec/entities.h"

namespace ludovec::entities {

class TableBuilder {
 public:
  explicit TableBuilder(std::vector<std::string> behaviour_names = {});

  /// `behaviour` has one value for each behaviour name.
  void add(std::string_view game, std::string_view entity, const EntityState& state,
           std::span<const float> behaviour = {});
  /// Copies a row of a table that has the same behaviour columns.
  void add(const EntityTable& from, std::size_t row);

  [[nodiscard]] EntityTable finish() &&;

 private:
  EntityTable table_;
  io::LabelNumbers entities_;
  io::LabelNumbers games_;
};

/// The behaviour values of one row.
std::span<const float> behaviour_of(const EntityTable& table, std::size_t row);

}  // namespace ludovec::entities
