#include "explore/catalogue.h"

#include <algorithm>

namespace ludovec::explorer {
namespace {

constexpr std::size_t kRestingRowsPerMoving = 4;

/// The middle row of those with the commonest velocity. Resting must be far commoner to win.
std::size_t typical_row(const EntityTable& table, const ClassRows& cls) {
  std::map<std::pair<int, int>, std::vector<std::size_t>> by_velocity;
  for (const std::size_t row : cls.rows) {
    const EntityState& state = table.rows[row].state;
    by_velocity[{state.velocity_x, state.velocity_y}].push_back(row);
  }
  const auto votes = [](const auto& group) {
    return group.second.size() * (group.first == std::pair(0, 0) ? 1 : kRestingRowsPerMoving);
  };
  const std::vector<std::size_t>& rows = std::ranges::max_element(by_velocity, {}, votes)->second;
  return rows[rows.size() / 2];
}

}  // namespace

Catalogue::Catalogue(Results results) : results_(std::move(results)) {
  for (const Game& game : results_.games) {
    validate_game(game);
    games_.push_back(game.name);
  }
  const Model& model = results_.model;
  const auto add_all = [&](const NamedVectors& means) {
    const EntityTable decoded = decode(model, means.vectors);
    for (std::size_t i = 0; i < means.names.size(); ++i) {
      add(means.names[i], means.vectors.row(i), decoded.rows[i].state);
    }
  };
  add_all(model.classes());

  // The table need not be the one that the model was trained on.
  const EntityTable& table = results_.table;
  const std::vector<ClassRows> listed = classes_of(table);
  std::vector<std::size_t> unknown;
  for (const ClassRows& cls : listed) {
    if (indices_.contains({table.games[cls.game], table.entities[cls.entity]})) continue;
    unknown.insert(unknown.end(), cls.rows.begin(), cls.rows.end());
  }
  if (!unknown.empty()) add_all(embed_classes(model, select_rows(table, unknown)));

  for (const ClassRows& cls : listed) {
    const Entity typical = row_entity(model, table, typical_row(table, cls));
    classes_[index_of(typical.name)].typical = typical;
  }
}

void Catalogue::add(const ClassName& name, std::span<const float> latent,
                    const EntityState& state) {
  const std::size_t game = std::ranges::find(games_, name.game) - games_.begin();
  if (game == games_.size()) games_.push_back(name.game);
  std::optional<int> in_file;
  if (game < results_.games.size()) {
    const std::vector<EntityClass>& listed = results_.games[game].classes;
    const auto found = std::ranges::find(listed, name.entity, &EntityClass::name);
    if (found != listed.end()) in_file = static_cast<int>(found - listed.begin());
  }
  indices_[name] = classes_.size();
  const Entity mean{name, state, {latent.begin(), latent.end()}};
  classes_.push_back({mean, mean, game, in_file});
}

}  // namespace ludovec::explorer
