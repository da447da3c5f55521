// The library's values as the page reads them. web/api.js gives the type of each.
#pragma once

#include <optional>

#include "explore/catalogue.h"
#include "io/json.h"
#include "ludovec/engine.h"
#include "ludovec/map.h"

namespace ludovec::explorer {

io::Json describe_overview(const Catalogue& catalogue, const std::string& title);
io::Json describe_map(const Catalogue& catalogue, const EntityMap& map);
io::Json describe_entity(const Catalogue& catalogue, const Entity& entity);
io::Json describe_blend(const Catalogue& catalogue, const Entity& a, const Entity& b,
                        double weight);

io::Json describe_game(const Game& game);
/// The screen, the entities on it, and the rules that have just fired.
io::Json describe_frame(const Engine& engine);

}  // namespace ludovec::explorer
