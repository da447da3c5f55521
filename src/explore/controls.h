// Which buttons a game has, and which way each moves the player.
#pragma once

#include <map>
#include <string>

#include "ludovec/game.h"

namespace ludovec::explorer {

/// Each button, with "LEFT", "RIGHT", "UP" or "DOWN" for where holding it takes the player, or
/// nothing. A console's names can mislead: RIGHT may well raise a paddle.
std::map<std::string, std::string> controls_of(const Game& game);

}  // namespace ludovec::explorer
