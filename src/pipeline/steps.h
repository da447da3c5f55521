// What an analysis and an atlas both do.
#pragma once

#include <string>

#include "ludovec/game.h"
#include "ludovec/progress.h"

namespace ludovec {

/// Learns one clip. Throws InputError if it gives the embedding nothing.
Game learn_with_entities(const Tracks& clip, const std::string& name, const Progress& progress);

/// The name of a game's file in a results folder.
std::string game_file_name(std::string name);

}  // namespace ludovec
