// Ordered lists of rules, in which the first match fires.
#pragma once

#include <vector>

#include "rules/search.h"

namespace ludovec::rules {

/// An effect that a rule may have, and the rows in which it would be right.
struct Choice {
  Effect effect;
  RowSet right;
  float cost = 0;  ///< As Candidate::cost.
  /// Stands for a list learned earlier, so it can only be the fallback, and stays that.
  bool inherited = false;
};

struct ListRule {
  Conjunction tests;
  std::size_t choice = 0;
};

struct ListOptions {
  Objective objective;
  std::size_t max_rules = 0;
  double min_score = 0;  ///< Keeps a long clip from filling the list with trifles.
};

/// Starts from the choice `fallback`, which has no conditions and stays last, and keeps putting
/// in front the exception that puts most of `rows` right.
std::vector<ListRule> learn_list(const ConditionIndex& index, const RowSet& rows,
                                 const std::vector<Choice>& choices, std::size_t fallback,
                                 const ListOptions& options);

/// For each rule, those of `rows` in which it is the first match.
std::vector<RowSet> first_matches(const ConditionIndex& index, const std::vector<ListRule>& list,
                                  RowSet rows);

/// The choice that is right in most of `rows`, less its cost.
std::size_t best_choice(const FactTable& table, const std::vector<Choice>& choices,
                        const RowSet& rows);

/// Conditions under which `events` mostly happen.
std::vector<Conjunction> learn_triggers(const ConditionIndex& index, const RowSet& rows,
                                        const RowSet& events);

}  // namespace ludovec::rules
