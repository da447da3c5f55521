// What each class does over whole clips, in measures that mean the same in any game.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "ludovec/entity_state.h"
#include "ludovec/scene.h"

namespace ludovec::rules {

/// The names of all measures, in the order of an entity table's columns.
std::span<const std::string_view> behaviour_names();

/// The measures of each class, by class name; classes of one name in several clips are one class.
/// All lie in 0..1, and are weighted so that Euclidean distance compares roles.
std::map<std::string, Behaviour> measure_behaviour(std::span<const Tracks> clips);

}  // namespace ludovec::rules
