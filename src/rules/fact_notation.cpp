// Rules in the notation of Khameneh and Guzdial. Where theirs has one number, ours may have a range
// (`>=3`), a name for any value (`v`), or an expression.
#include "rules/fact_notation.h"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

#include "ludovec/notation.h"
#include "rules/spelling.h"

namespace ludovec {
namespace rules {
namespace {

// As Python writes a string.
std::string python_text(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) {
    if (c == '\'' || c == '\\') quoted += '\\';
    quoted += c == '\n' || c == '\r' ? ' ' : c;
  }
  return quoted + "'";
}

// "VelocityXFact". A fact about an earlier step gets a name that the paper's cannot be taken for.
std::string fact_title(const Fact& fact) {
  if (fact.kind == FactKind::kButton) return "VariableFact";
  std::string title = fact.kind == FactKind::kVelocity && fact.steps > 0 ? "Earlier" : "";
  bool opens_word = true;
  for (const char c : fact_name(fact)) {
    if (c != '_') title += opens_word ? static_cast<char>(std::toupper(c)) : c;
    opens_word = c == '_';
  }
  return title + "Fact";
}

std::vector<std::string> fact_arguments(const Game& game, const Fact& fact, int subject) {
  std::vector<std::string> arguments;
  if (spec_of(fact.kind).uses(FactSpec::kSubject))
    arguments.push_back(python_text(game.classes[subject].name));
  if (fact.other != kNoClass) arguments.push_back(python_text(game.classes[fact.other].name));
  if (!fact.button.empty()) arguments.push_back(python_text(fact.button));
  if (fact.steps != 0) arguments.push_back(fmt::format("steps={}", fact.steps));
  return arguments;
}

std::string range_text(const Condition& condition) {
  const bool is_flag = condition.fact.kind == FactKind::kButton;
  if (is_flag)
    return (condition.min <= 1 && condition.max >= 1) != condition.negated ? "True" : "False";
  const char* negation = condition.negated ? "not " : "";
  if (condition.min == condition.max) return fmt::format("{}{}", negation, condition.min);
  if (condition.min == Condition::kNoMin) return fmt::format("{}<={}", negation, condition.max);
  if (condition.max == Condition::kNoMax) return fmt::format("{}>={}", negation, condition.min);
  return fmt::format("{}{}..{}", negation, condition.min, condition.max);
}

std::string factor_text(float factor) {
  if (std::abs(factor) == 1) return factor < 0 ? "-" : "";
  return fmt::format("{}*", factor);
}

std::string source_text(const Game& game, const Fact& source, Axis axis) {
  std::string text = source == Fact{FactKind::kVelocity, axis} ? "v" : fact_name(source);
  if (source.other != kNoClass) text += "@" + python_text(game.classes[source.other].name);
  if (!source.button.empty()) text += "@" + python_text(source.button);
  if (source.steps != 0) text += fmt::format("@{}", source.steps);
  return text;
}

std::string velocity_text(const Game& game, const Effect& effect, Axis axis) {
  std::string text =
      effect.factor == 0 ? "" : factor_text(effect.factor) + source_text(game, effect.source, axis);
  for (const Term& term : effect.terms) {
    if (!text.empty() && term.factor >= 0) text += '+';
    text += factor_text(term.factor) + source_text(game, term.fact, axis);
  }
  if (text.empty()) return fmt::to_string(effect.amount);
  return effect.amount == 0 ? text : fmt::format("{}{:+}", text, effect.amount);
}

std::string look_fact(std::string_view name, Point size) {
  return fmt::format("AnimationFact: [{}, ({}, {}, 3)]", name, size.y, size.x);
}

std::string effect_facts(const Game& game, const Rule& rule, const Effect& effect) {
  const std::string name = python_text(game.classes[rule.cls].name);
  const std::string any_look = fmt::format("AnimationFact: [{}, shape]", name);
  if (is_motion(rule.aspect)) {
    const Axis axis = axis_of(rule.aspect);
    return fmt::format("{0}: [{1}, v]->{0}: [{1}, {2}]", fact_title({FactKind::kVelocity, axis}),
                       name, velocity_text(game, effect, axis));
  }
  if (rule.aspect == Aspect::kVanish) return any_look + "->EmptyFact: []";
  if (rule.aspect == Aspect::kLook) {
    const std::string after =
        effect.becomes == kNoClass ? name : python_text(game.classes[effect.becomes].name);
    return fmt::format("{}->{}", any_look,
                       effect.size == Point{} ? fmt::format("AnimationFact: [{}, shape]", after)
                                              : look_fact(after, effect.size));
  }
  const auto place = [&](Axis axis) {
    const int at = along(effect.at, axis);
    const std::string value = rule.parent == kNoClass
                                  ? fmt::to_string(at)
                                  : fmt::format("{}@{}{:+}", fact_name({FactKind::kPosition, axis}),
                                                python_text(game.classes[rule.parent].name), at);
    return fmt::format("{}: [{}, {}]", fact_title({FactKind::kPosition, axis}), name, value);
  };
  return fmt::format("EmptyFact: []->EmptyFact: [{}|{}|{}|]", look_fact(name, effect.size),
                     place(Axis::kX), place(Axis::kY));
}

}  // namespace

std::string state_facts(const std::string& name, const EntityState& state) {
  return fmt::format(
      "{1} VelocityXFact: [{0}, {2}] VelocityYFact: [{0}, {3}] PositionXFact: [{0}, {4}] "
      "PositionYFact: [{0}, {5}]",
      python_text(name), look_fact(python_text(name), {state.size_x, state.size_y}),
      state.velocity_x, state.velocity_y, state.position_x, state.position_y);
}

}  // namespace rules

std::string rule_facts(const Game& game, const Rule& rule) {
  std::string text = rules::effect_facts(game, rule, rule.outcomes.at(0).effect);
  const int subject = rule.aspect == Aspect::kSpawn ? rule.parent : rule.cls;
  for (const Condition& condition : rule.conditions) {
    std::vector<std::string> arguments = rules::fact_arguments(game, condition.fact, subject);
    arguments.push_back(rules::range_text(condition));
    text +=
        fmt::format("\n\t{}: [{}]", rules::fact_title(condition.fact), fmt::join(arguments, ", "));
  }
  return text;
}

}  // namespace ludovec
