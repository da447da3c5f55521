// How the report and the explorer picture a game and its classes.
#pragma once

#include <string>

#include "ludovec/game.h"

namespace ludovec::report {

/// The commonest colour of the background as "#rrggbb": what the sprites were drawn to be seen on.
std::string backdrop_of(const Game& game);

/// What stands in for the sprite of an entity that has none.
Image plain_box(const EntityState& state);

/// A class's first sprites, at most `count`. A class without any gets its box.
std::vector<Image> portraits_of(const Game& game, int cls, std::size_t count);

/// The screen as the game starts.
Image opening_screen(const Game& game);

}  // namespace ludovec::report
