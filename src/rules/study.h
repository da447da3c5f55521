// What the stages of learning share.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "ludovec/progress.h"
#include "rules/births.h"
#include "rules/condition_index.h"
#include "rules/setbacks.h"
#include "rules/survey.h"

namespace ludovec::rules {

struct Study {
  Game game;  ///< As far as it has been learned.
  std::vector<Timeline> clips;
  Survey survey;
  std::vector<Setbacks> setbacks;  ///< For each clip.
  std::vector<BirthSource> sources;
  std::vector<std::string> buttons;
  int player = kNoClass;
};

/// The facts worth trying for a class; for kNoClass, those that need no subject.
std::vector<Candidate> candidate_facts(const Study& study, int cls);

/// Samples the transitions of each of `classes`, and evaluates their facts. The player moves by
/// the rules that the game has so far.
std::vector<FactTable> tabulate(const Study& study, std::span<const int> classes,
                                const Progress& progress);

std::vector<Rule> learn_motion(const Study& study, const ConditionIndex& index, Axis axis);
std::vector<Rule> learn_looks(const Study& study, const ConditionIndex& index);
std::vector<Rule> learn_vanishing(const Study& study, const ConditionIndex& index);
std::vector<Rule> learn_spawning(const Study& study, const ConditionIndex& index,
                                 const BirthSource& source);

/// Runs the rules over all transitions for their support and confidence, and the classes' states.
void measure_rules(Study& study, const Progress& progress);

/// An early frame in which the game is under way.
StartState choose_start(const Study& study);

}  // namespace ludovec::rules
