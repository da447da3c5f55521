// Toy games to train on: in each, a ship, its shots and a wall, under names that tell nothing.
#pragma once

#include <string>

#include "ludovec/embedding.h"

namespace ludovec::test {

inline constexpr int kRoles = 3;
inline constexpr int kStatesPerClass = 20;

inline int role_of(int game, int entity) { return (game + entity) % kRoles; }

/// Sizes follow the label and positions the game, so only behaviour and speed show the role.
inline EntityTable toy_table(int games, const std::string& prefix = "g") {
  EntityTable table{{"a", "b", "c"}, {}, {}, {"follows_buttons", "projectile"}, {}};
  for (int game = 0; game < games; ++game) {
    table.games.push_back(prefix + std::to_string(game));
    for (int entity = 0; entity < kRoles; ++entity) {
      const int role = role_of(game, entity);
      for (int i = 0; i < kStatesPerClass; ++i) {
        const EntityState state{
            2 + 3 * entity,     4 + entity,        role == 0 ? i % 2 * 4 - 2 : 0,
            role == 1 ? -6 : 0, 3 * i + game % 30, 7 * i % 20 + game % 4 * 20};
        table.rows.push_back({entity, state, game});
        table.behaviour.insert(table.behaviour.end(), {role == 0 ? 1.F : 0, role == 1 ? 1.F : 0});
      }
    }
  }
  return table;
}

inline EntityTable without_behaviour(EntityTable table) {
  table.behaviour_names.clear();
  table.behaviour.clear();
  return table;
}

/// A default model of toy_table(2), trained once.
inline const Model& toy_model() {
  static const Model model = train(toy_table(2), {.epochs = 100});
  return model;
}

}  // namespace ludovec::test
