// Small games with known rules, played at random.
#pragma once

#include <string>
#include <vector>

#include "ludovec/game.h"

namespace ludovec::test {

/// A paddle that follows UP and DOWN, and a ball that bounces off it and off three walls. A missed
/// ball vanishes, and is served again ten steps later.
Tracks play_squash(int frames, unsigned seed);

/// A ship that follows LEFT and RIGHT, and fires when it has no shot in the air. Aliens march every
/// fourth step, turn and drop at the edge, and vanish with the shot that hits them.
Tracks play_invaders(int frames, unsigned seed);

/// A hero who walks at 1.5 pixels a step and jumps with FIRE, on the ground and on a ledge. If the
/// ghost that patrols the ground touches him, all stands still for 30 steps and he starts again.
Tracks play_platformer(int frames, unsigned seed);

/// A hen that follows UP and DOWN across a road. A car knocks her down by 2 for six steps.
Tracks play_crossing(int frames, unsigned seed);

/// Cars that wrap round the screen at 1.5 pixels a step, without inputs.
Tracks play_traffic(int frames);

/// Moves one box in `share` by a pixel, as a detector would.
Tracks with_jitter(Tracks tracks, double share, unsigned seed);

/// Learned once from 3,000 frames.
const Game& squash_game();
const Game& invaders_game();

int class_index(const std::vector<EntityClass>& classes, const std::string& name);

/// The sentences of the game's mechanics.
std::vector<std::string> mechanics_of(const Game& game);

}  // namespace ludovec::test
