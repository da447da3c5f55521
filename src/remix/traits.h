// What can be read off a game about one of its classes.
#pragma once

#include <span>
#include <vector>

#include "ludovec/game.h"

namespace ludovec::remixing {

inline Box screen_of(const Game& game) { return {0, 0, game.width, game.height}; }

/// The game without the rules that only sharpen predictions of its own clips.
Game mechanics_of(Game game);

/// The part of the screen in which the class was seen.
Box area_of(const Game& game, int cls);

/// The median of its states' widths, and of their heights. At least 1 by 1.
Point usual_size(std::span<const EntityState> states);

/// Pixels a step along the faster axis.
int speed_of(const EntityState& state);

/// The median speed of the states that move; 0 if hardly any does.
int usual_speed(std::span<const EntityState> states);

/// Whether a rule moves it.
bool moves(const Game& game, int cls);

int count_at_start(const Game& game, int cls);

/// Whether it is born beside another class, as a shot is, and is not there by itself.
bool is_offspring(const Game& game, int cls);

/// Whether a rule spawns `child` beside `parent`.
bool spawns(const Game& game, int parent, int child);

/// kNoClass if the game has none.
int player_of(const Game& game);

/// What a button makes the player fire, or kNoClass.
int player_shot(const Game& game);

/// Whether a rule of either class needs it to touch the other.
bool meet(const Game& game, int a, int b);

/// Whether it shows up when the game runs: from the start, or by a rule.
bool shows_up(const Game& game, int cls);

/// Whether a button moves it along the axis.
bool is_steered(const Game& game, int cls, Axis axis);

/// Its area, short of the places at which its rules make it vanish.
Box range_of(const Game& game, int cls);

bool names_button(const Rule& rule);

/// The other class that the rule's subject must touch for it to fire, or kNoClass.
int touched_class(const Rule& rule);

}  // namespace ludovec::remixing
