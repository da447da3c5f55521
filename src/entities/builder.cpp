#include "entities/builder.h"

#include <utility>

namespace ludovec::entities {

TableBuilder::TableBuilder(std::vector<std::string> behaviour_names) {
  table_.behaviour_names = std::move(behaviour_names);
}

void TableBuilder::add(std::string_view game, std::string_view entity, const EntityState& state,
                       std::span<const float> behaviour) {
  table_.rows.push_back({entities_(entity), state, games_(game)});
  table_.behaviour.insert(table_.behaviour.end(), behaviour.begin(), behaviour.end());
}

void TableBuilder::add(const EntityTable& from, std::size_t row) {
  const EntityRow& source = from.rows.at(row);
  add(from.games[source.game], from.entities[source.entity], source.state, behaviour_of(from, row));
}

EntityTable TableBuilder::finish() && {
  table_.entities = entities_.labels();
  table_.games = games_.labels();
  return std::move(table_);
}

std::span<const float> behaviour_of(const EntityTable& table, std::size_t row) {
  const std::size_t width = table.behaviour_names.size();
  return std::span(table.behaviour).subspan(row * width, width);
}

}  // namespace ludovec::entities
