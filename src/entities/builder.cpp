#include "entities/builder.h"

#include <utility>

namespace ludovec::entities {
namespace {

std::int32_t intern(std::string_view label, std::vector<std::string>& labels, auto& index) {
  auto found = index.find(label);
  if (found == index.end()) {
    found = index.emplace(label, static_cast<std::int32_t>(labels.size())).first;
    labels.emplace_back(label);
  }
  return found->second;
}

}  // namespace

TableBuilder::TableBuilder(std::vector<std::string> behaviour_names) {
  table_.behaviour_names = std::move(behaviour_names);
}

void TableBuilder::add(std::string_view game, std::string_view entity, const EntityState& state,
                       std::span<const float> behaviour) {
  table_.rows.push_back({intern(entity, table_.entities, entity_index_), state,
                         intern(game, table_.games, game_index_)});
  table_.behaviour.insert(table_.behaviour.end(), behaviour.begin(), behaviour.end());
}

void TableBuilder::add(const EntityTable& from, std::size_t row) {
  const EntityRow& source = from.rows.at(row);
  add(from.games[source.game], from.entities[source.entity], source.state, behaviour_of(from, row));
}

std::span<const float> behaviour_of(const EntityTable& table, std::size_t row) {
  const std::size_t width = table.behaviour_names.size();
  return std::span(table.behaviour).subspan(row * width, width);
}

}  // namespace ludovec::entities
