// Finds the plain mechanics of a class: steering, marching, bouncing, chasing, hitting, firing.
//
// The rule that best predicts the next step often rests on a symptom, and fails once the game runs
// on its own. So each finder here tests one kind of cause, and judges it by what follows over
// several steps, which a pixel of noise or a late explosion does not upset.
#pragma once

#include <vector>

#include "rules/condition_index.h"
#include "rules/evidence.h"

namespace ludovec::rules {

/// What is hit may take this many steps to explode.
inline constexpr int kLongestDying = 12;

/// What happens this close to the edge of a class's area is put down to it.
inline constexpr int kEdgeZone = 12;

/// A move of so many times the usual speed is a leap.
inline constexpr int kLeapOverSpeed = 4;

/// How a class usually moves along one axis.
struct Gait {
  RowSet rows;    ///< Those that the entity lives through.
  RowSet moving;  ///< Those followed by a move.
  std::vector<int> next;
  int speed = 0;  ///< The median, when it moves.
  int pause = 0;  ///< Steps between moves, for a class that moves in regular steps.
};

/// In `rows`, or else in all that the entity lives through.
Gait measure_gait(const Evidence& evidence, Axis axis, RowSet rows);
Gait measure_gait(const Evidence& evidence, Axis axis);

/// Leaps, as after a lost life, are left out.
double mean_speed(const Evidence& evidence, const Gait& gait, const RowSet& rows);

/// Of standing still and the two ways of keeping on, the one that fits `rows` best.
Effect keeping_on(const Evidence& evidence, const Gait& gait, Axis axis, const RowSet& rows);

/// Something that makes a class turn round.
struct Turn {
  std::vector<Condition> trigger;
  int sidestep = 0;  ///< How far it then moves along the other axis.
};

std::vector<Turn> find_turns(const Evidence& evidence, const Gait& gait, Axis axis);

Rule motion_rule(int cls, Axis axis, std::vector<Condition> conditions, const Effect& effect);

/// Without outcomes.
Rule event_rule(int cls, Aspect aspect, std::vector<Condition> conditions);

/// Rules for where a class wraps round, and for how a new entity sets off.
std::vector<Rule> find_wraps(const Evidence& evidence, const Gait& gait, Axis axis);
std::vector<Rule> find_launch(const Evidence& evidence, const Gait& gait, Axis axis);

/// Whole lists for the player; empty if the buttons do nothing of the kind.
std::vector<Rule> find_steering(const Evidence& evidence, const Gait& gait, Axis axis);
std::vector<Rule> find_jumping(const Evidence& evidence, const Gait& gait);

/// Whether a button spawns the class, by the mechanics that the game has so far.
bool is_fired(const Game& game, int cls);

/// Makes the hits of fired shots count for both sides, even where too few were seen to show that.
void pair_hits(Study& study);

/// Adds rules for the touches that kill the player, however long it takes to die.
void add_deaths(Study& study);

/// A whole list, ending in a rule without conditions.
std::vector<Rule> motion_mechanics(const Evidence& evidence, Axis axis);
std::vector<Rule> vanish_mechanics(const Evidence& evidence);
std::vector<Rule> spawn_mechanics(const Evidence& evidence, const ConditionIndex& index,
                                  const BirthSource& source);

}  // namespace ludovec::rules
