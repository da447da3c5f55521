// Rules as text: sentences for a designer, and the paper's notation.
#pragma once

#include <string>

#include "ludovec/game.h"

namespace ludovec {

enum class Notation { kSentences, kFacts };

/// "paddle moves right by 3 when RIGHT is held." Without support and confidence.
std::string rule_sentence(const Game& game, const Rule& rule);

/// "VelocityXFact: [A, 0]->VelocityXFact: [A, 5]", then each condition on an indented line.
std::string rule_facts(const Game& game, const Rule& rule);

/// Every rule, numbered from 1 as in the game file. Sentences are grouped by class, and come with
/// their support and confidence.
std::string describe_rules(const Game& game, Notation notation = Notation::kSentences);

/// The same as a JSON array, with both notations for each rule.
std::string describe_rules_json(const Game& game);

}  // namespace ludovec
