// Two small games whose rules are written down, not learned, so that tests know what is right.
#pragma once

#include <string_view>
#include <vector>

#include "ludovec/remix.h"

namespace ludovec::testing {

/// 100x100. A `cannon` fires a `bolt` upwards at a `drone` that patrols from side to side, past a
/// `wall`.
Game gallery();

/// 120x100. A `gnome` throws a `dart` at a `moth` that flies diagonally, drops an `egg` now and
/// then, and destroys any `leaf` that it touches.
Game garden();

/// Trained once, on both.
const Model& toy_model();

int class_index(const Game& game, std::string_view name);

/// The entities in each step of a run in which one action is held.
std::vector<std::vector<Sighting>> hold(const Game& game, const std::string& action, int steps);

/// The boxes of one class in one step.
std::vector<Box> boxes_of(const std::vector<Sighting>& entities, int cls);

}  // namespace ludovec::testing
