// The one place where facts get their values, for the learner, predict and the engine alike.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>

#include "ludovec/rule.h"
#include "rules/world.h"

namespace ludovec::rules {

/// The value of a fact about a class that is absent. Every other value lies within 16 bits.
inline constexpr int kNoValue = INT16_MAX;

/// How a kind of fact is spelled in a game file, and which fields of Fact it uses.
struct FactSpec {
  enum Field : std::uint8_t { kSubject = 1, kAxis = 2, kOther = 4, kButton = 8 };

  FactKind kind;
  std::string_view name;
  unsigned fields = 0;
  int min_steps = 0;
  int max_steps = 0;  ///< 0 if it takes no steps.

  [[nodiscard]] bool uses(Field field) const { return (fields & field) != 0; }
};

std::span<const FactSpec> fact_specs();
const FactSpec& spec_of(FactKind kind);

/// Whether it tells of the x move that the entity is about to make.
constexpr bool tells_coming_move(FactKind kind) {
  return kind >= FactKind::kComingSpeed && kind <= FactKind::kComingDiagonal;
}

/// `subject` is an entity of `world`; it may be null for a fact that does not use one.
int fact_value(const Fact& fact, const World& world, const Entity* subject);

inline bool admits(const Condition& condition, int value) {
  return value != kNoValue &&
         (value >= condition.min && value <= condition.max) != condition.negated;
}

bool holds(const Condition& condition, const World& world, const Entity* subject);

/// The velocity that a motion effect gives, where its source has this value.
inline int effect_velocity(const Effect& effect, int source) {
  const float scaled = source == kNoValue ? 0 : effect.factor * static_cast<float>(source);
  return static_cast<int>(scaled) + effect.amount;
}

/// What an effect's terms add to that. `value_of` gives the fact of the term with an index.
template <typename Value>
int sum_of_terms(const Effect& effect, Value value_of) {
  float sum = 0;
  for (std::size_t i = 0; i < effect.terms.size(); ++i) {
    const int value = value_of(i);
    if (value != kNoValue) sum += effect.terms[i].factor * static_cast<float>(value);
  }
  return static_cast<int>(std::lround(std::clamp<float>(sum, -kNoValue, kNoValue)));
}

}  // namespace ludovec::rules
