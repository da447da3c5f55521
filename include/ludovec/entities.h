// The entity table: one row for each state that an entity of a game can be in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "ludovec/entity_state.h"

namespace ludovec {

struct Game;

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

/// The rows of one class.
struct ClassRows {
  std::int32_t game = 0;
  std::int32_t entity = 0;
  std::vector<std::size_t> rows;
};

/// Reads `entity,size_x,size_y,velocity_x,velocity_y,position_x,position_y,game`, in any order and
/// in the paper's spellings too. A further column is behaviour if it is one of the measures that
/// learn() makes or if its name starts with `behaviour_`; any other column is ignored.
EntityTable read_entities(const std::filesystem::path& path);
void write_entities(const EntityTable& table, const std::filesystem::path& path);

/// Whether this table's header is meant as that of an entity table, even if a column is missing.
bool is_entity_table(const std::filesystem::path& path);

/// The behaviour columns that learn() measures, in the order of a table's.
std::vector<std::string> measured_behaviour();

/// The distinct states of each game's classes, with their behaviour. Scores and lives are left out.
EntityTable entities_of(std::span<const Game> games);

/// Takes the first and last field of each row for the label itself, as in the paper's data.
EntityTable numbered_entities(std::span<const EntityRow> rows);

/// These rows, in this order. Labels that none of them uses are dropped.
EntityTable select_rows(const EntityTable& table, std::span<const std::size_t> rows);

/// The first row of each set that agrees in all eight fields.
EntityTable distinct_rows(const EntityTable& table);

/// One table after another, with the behaviour columns that all of them have.
EntityTable concatenate(std::span<const EntityTable> tables);

/// Divides all pixel values by `factor`. Positions round down. Sizes and speeds round up, so that
/// nothing shrinks to no size or stops moving.
EntityTable downscaled(EntityTable table, int factor);
EntityState downscaled(const EntityState& state, int factor);

/// The smallest factor for downscaled() that brings every value within the paper's -100..99.
int smallest_paper_downscale(const EntityTable& table);

/// Each class with its rows, in order of first appearance.
std::vector<ClassRows> classes_of(const EntityTable& table);

}  // namespace ludovec
