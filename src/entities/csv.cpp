#include "entities/csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "entities/builder.h"
#include "io/table_reader.h"
#include "ludovec/error.h"
#include "ludovec/limits.h"
#include "rules/behaviour.h"

namespace ludovec {
namespace entities {
namespace {

constexpr std::array<std::string_view, 10> kHeaderNames = {
    "entity",     "entity_id",  "size_x",     "size_y", "velocity_x",
    "velocity_y", "position_x", "position_y", "game",   "game_id"};

struct BehaviourColumns {
  std::vector<std::string> names;
  std::vector<std::size_t> columns;
};

// Only columns that say they are behaviour count: a row number or a note must not shape a model.
BehaviourColumns find_behaviour(const io::TableReader& reader) {
  BehaviourColumns found;
  const auto add = [&](std::string_view name) {
    const auto column = reader.find({name});
    if (!column || std::ranges::count(found.columns, *column) > 0) return;
    found.names.emplace_back(name);
    found.columns.push_back(*column);
  };
  for (const std::string_view name : rules::behaviour_names()) add(name);
  for (const std::string& name : reader.header()) {
    if (name.starts_with("behaviour_") || name.starts_with("behavior_")) add(name);
  }
  return found;
}

std::string_view label_at(const io::TableReader& reader, std::size_t column) {
  const std::string_view label = reader.label(column);
  if (label.empty()) reader.fail(column, "the label is empty");
  return label;
}

float measure_at(const io::TableReader& reader, std::size_t column) {
  const double value = reader.number(column);
  if (std::abs(value) > limits::kEntityValue) {
    reader.fail(column, fmt::format("{} is beyond the limit of {}", value, limits::kEntityValue));
  }
  return static_cast<float>(value);
}

}  // namespace

EntityTable read_first_rows(const std::filesystem::path& path, std::size_t count) {
  io::TableReader reader(path, kHeaderNames);
  const std::size_t entity = reader.require({"entity", "entity_id"});
  std::array<std::size_t, kStateFields.size()> columns{};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    columns[i] = reader.require({kStateFields[i].name});
  }
  const std::size_t game = reader.require({"game", "game_id"});
  const BehaviourColumns behaviour = find_behaviour(reader);

  TableBuilder builder(behaviour.names);
  std::vector<float> measures(behaviour.columns.size());
  for (std::size_t row = 0; row < count && reader.next(); ++row) {
    EntityState state;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const int lowest = kStateFields[i].name.starts_with("size") ? 0 : -limits::kEntityValue;
      state.*kStateFields[i].member = reader.integer(columns[i], lowest, limits::kEntityValue);
    }
    for (std::size_t i = 0; i < measures.size(); ++i) {
      measures[i] = measure_at(reader, behaviour.columns[i]);
    }
    builder.add(label_at(reader, game), label_at(reader, entity), state, measures);
  }
  EntityTable table = std::move(builder).finish();
  if (table.rows.empty()) throw InputError(path.string() + ": the table has no rows");
  return table;
}

std::vector<std::string> field_names() {
  std::vector<std::string> names = {"entity"};
  for (const StateField& field : kStateFields) names.emplace_back(field.name);
  names.emplace_back("game");
  return names;
}

void write_fields(io::TableWriter& writer, const EntityTable& table, std::size_t row) {
  const auto& [entity, state, game] = table.rows[row];
  writer.text(table.entities.at(entity));
  for (const StateField& field : kStateFields) writer.integer(state.*field.member);
  writer.text(table.games.at(game));
}

}  // namespace entities

bool is_entity_table(const std::filesystem::path& path) {
  const io::TableReader reader(path, entities::kHeaderNames);
  const auto fields = std::ranges::count_if(
      kStateFields, [&](const StateField& field) { return reader.find({field.name}).has_value(); });
  // A tracks table may carry velocities of its own.
  return fields == std::ssize(kStateFields) || (fields > 0 && !reader.find({"frame"}));
}

EntityTable read_entities(const std::filesystem::path& path) {
  return entities::read_first_rows(path, std::numeric_limits<std::size_t>::max());
}

void write_entities(const EntityTable& table, const std::filesystem::path& path) {
  std::vector<std::string> header = entities::field_names();
  header.insert(header.end(), table.behaviour_names.begin(), table.behaviour_names.end());

  io::TableWriter writer(path, header);
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    entities::write_fields(writer, table, i);
    for (const float value : entities::behaviour_of(table, i)) writer.number(value);
    writer.end_row();
  }
  writer.commit();
}

}  // namespace ludovec
