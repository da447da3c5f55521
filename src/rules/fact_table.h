// The learner's data: the value of every candidate fact in a sample of one class's transitions.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ludovec/rule.h"
#include "rules/row_set.h"

namespace ludovec::rules {

/// A fact that the learner may use.
struct Candidate {
  Fact fact;
  /// The transitions that a condition on it must put right to earn its place. Facts that tend to
  /// be causes (contact, edges, buttons) are cheap. 0: only for effects.
  float cost = 0;
  /// Every value up to this magnitude can be a bound; further out, only some.
  int exact_within = 0;
  /// Differs between the members of a formation.
  bool individual = false;
};

/// One entity from one frame to the next; or one frame, in the table that has no subject.
struct Transition {
  int clip = 0;
  int row = 0;     ///< In the clip; or the frame.
  int moment = 0;  ///< The frame, counted through all clips.
};

struct FactTable {
  int cls = kNoClass;
  std::vector<Candidate> candidates;
  /// Rare kinds of transition are all kept and common ones sampled. Each kind fills whole words of
  /// a RowSet, and a row of word i stands for 2^shifts[i] transitions.
  std::vector<Transition> transitions;
  std::vector<int> shifts;
  RowSet rows;                       ///< All but the padding.
  std::vector<std::int16_t> values;  ///< Candidate by candidate.

  [[nodiscard]] std::span<const std::int16_t> column(std::size_t candidate) const {
    return {values.data() + candidate * transitions.size(), transitions.size()};
  }
  [[nodiscard]] int weight(std::size_t row) const { return 1 << shifts[row / RowSet::kWordBits]; }

  /// How many transitions these rows stand for.
  [[nodiscard]] double weight(const RowSet& set) const;

  /// The transitions of these rows for each frame that has any. Thirty aliens that turn together
  /// are one piece of evidence, not thirty.
  [[nodiscard]] double transitions_per_moment(const RowSet& set) const;
};

}  // namespace ludovec::rules
