// The entity table: one row for each state that an entity of a game can be in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "ludovec/entity_state.h"

namespace ludovec {

/// The paper's eight fields.
struct EntityRow {
  std::int32_t entity = 0;  ///< Index into EntityTable::entities.
  EntityState state;
  std::int32_t game = 0;  ///< Index into EntityTable::games.
  auto operator<=>(const EntityRow&) const = default;
};

/// A class is a pair of game and entity: two games may each have a "player".
struct EntityTable {
  std::vector<std::string> entities;  ///< Distinct labels, as given.
  std::vector<std::string> games;
  std::vector<EntityRow> rows;
  std::vector<std::string> behaviour_names;  ///< Empty for a plain eight-column table.
  std::vector<float> behaviour;              ///< Row by row, one value for each name.
  bool operator==(const EntityTable&) const = default;
};

EntityTable read_entities(const std::filesystem::path& path);
void write_entities(const EntityTable& table, const std::filesystem::path& path);

}  // namespace ludovec
