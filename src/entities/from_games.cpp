// The entity table of learned games.
#include <algorithm>

#include "entities/builder.h"
#include "ludovec/entities.h"
#include "ludovec/game.h"
#include "rules/behaviour.h"

namespace ludovec {
namespace entities {
namespace {

EntityTable table_of_class(const Game& game, std::size_t cls) {
  const ClassProfile& profile = game.profiles.at(cls);
  std::vector<std::string> names;
  std::vector<float> values;
  for (const std::string_view name : rules::behaviour_names()) {
    const auto found = profile.behaviour.find(std::string(name));
    if (found == profile.behaviour.end()) continue;
    names.push_back(found->first);
    values.push_back(found->second);
  }
  TableBuilder builder(names);
  for (const EntityState& state : profile.states) {
    builder.add(game.name, game.classes[cls].name, state, values);
  }
  return std::move(builder).finish();
}

}  // namespace
}  // namespace entities

std::vector<std::string> measured_behaviour() {
  return {rules::behaviour_names().begin(), rules::behaviour_names().end()};
}

EntityTable entities_of(std::span<const Game> games) {
  std::vector<EntityTable> tables;
  for (const Game& game : games) {
    for (std::size_t cls = 0; cls < game.classes.size(); ++cls) {
      if (!game.classes[cls].hud) tables.push_back(entities::table_of_class(game, cls));
    }
  }
  return distinct_rows(concatenate(tables));
}

}  // namespace ludovec
