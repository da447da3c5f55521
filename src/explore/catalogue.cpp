#include "explore/catalogue.h"

#include <algorithm>

namespace ludovec::explorer {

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
  std::vector<std::size_t> unknown;
  for (const ClassRows& cls : classes_of(table)) {
    if (indices_.contains({table.games[cls.game], table.entities[cls.entity]})) continue;
    unknown.insert(unknown.end(), cls.rows.begin(), cls.rows.end());
  }
  if (!unknown.empty()) add_all(embed_classes(model, select_rows(table, unknown)));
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
  classes_.push_back({{name, state, {latent.begin(), latent.end()}}, game, in_file});
}

}  // namespace ludovec::explorer
