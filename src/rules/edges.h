// Keeps a running game's entities where their classes were seen.
#pragma once

#include <span>

#include "rules/rulebook.h"

namespace ludovec::rules {

/// Stops, turns or removes each entity that its fate would take out of its class's area. A
/// formation turns as one. What lies off a known screen and is not coming back goes too.
void keep_within_areas(const Game& game, const World& world, std::span<Fate> fates);

}  // namespace ludovec::rules
