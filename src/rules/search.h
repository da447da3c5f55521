// Finds the conditions of one rule: a beam search from general to specific.
#pragma once

#include "rules/condition_index.h"

namespace ludovec::rules {

/// A rule earns the transitions that it puts right, less those that it puts wrong.
struct Objective {
  double false_alarm = 1;  ///< What a wrong transition costs, where a right one earns 1.
  double strictness = 1;   ///< Scales the price of conditions.
  bool individual_facts = true;
  bool noisy = false;        ///< Examples abound, and many are noise.
  bool coming_move = false;  ///< Facts about the x move may be used.
  bool aiming_only = false;  ///< Only the way that the entity faces, and the stick.
};

struct Found {
  Conjunction tests;
  double score = 0;  ///< After the price of its conditions. Not above 0: no rule is worth having.
};

/// Rows that a rule should cover, and rows that it should not. All others do not matter.
struct Examples {
  RowSet wanted;
  RowSet unwanted;
};

double score_rule(const ConditionIndex& index, const Examples& examples, const Objective& objective,
                  const Conjunction& tests);

Found find_rule(const ConditionIndex& index, const Examples& examples, const Objective& objective);

/// Drops the conditions that do not pay, and moves each bound to the middle of the room that it
/// has before the next unwanted row.
Conjunction generalise(const ConditionIndex& index, const Examples& examples,
                       const Objective& objective, Conjunction tests);

}  // namespace ludovec::rules
