// A rule as one sentence.
#include <fmt/format.h>

#include <cctype>
#include <cstdlib>

#include "ludovec/notation.h"
#include "rules/geometry.h"
#include "rules/phrases.h"

namespace ludovec {
namespace rules {
namespace {

// Further outcomes are counted and not spelled out.
constexpr std::size_t kOutcomesInWords = 3;
// From this chance on, an event is told as a fact.
constexpr float kUsually = 0.75F;

std::string percent(float chance) { return fmt::format("{:.2g}%", std::min(100 * chance, 99.0F)); }

std::string join_with_and(std::vector<std::string> phrases) {
  if (phrases.size() < 2) return phrases.empty() ? "" : phrases.front();
  const std::string last = phrases.back();
  phrases.pop_back();
  return fmt::format("{} and {}", fmt::join(phrases, ", "), last);
}

std::string look_phrase(const Game& game, const Effect& effect) {
  const std::string size = fmt::format("{}x{}", effect.size.x, effect.size.y);
  if (effect.becomes == kNoClass)
    return effect.size == Point{} ? "keeps its size" : "becomes " + size;
  return fmt::format("turns into {}{}", game.classes[effect.becomes].name,
                     effect.size == Point{} ? "" : " of " + size);
}

std::string place_phrase(const Rule& rule, Point at) {
  if (rule.parent == kNoClass) return fmt::format("at ({}, {})", at.x, at.y);
  std::vector<std::string> parts;
  for (const Axis axis : kAxes) {
    const int offset = along(at, axis);
    if (offset != 0)
      parts.push_back(fmt::format("{} {}", std::abs(offset), direction_word(axis, offset)));
  }
  return parts.empty() ? "at its corner" : join_with_and(parts) + " from its corner";
}

std::string spawn_clause(const Game& game, const Rule& rule) {
  const std::string& name = game.classes[rule.cls].name;
  std::string clause = rule.parent == kNoClass
                           ? name + " appears"
                           : fmt::format("{} spawns {}", game.classes[rule.parent].name, name);
  clause += " " + place_phrase(rule, rule.outcomes.front().effect.at);
  if (const std::size_t others = rule.outcomes.size() - 1; others > 0) {
    clause += fmt::format(" or at {} other place{}", others, others == 1 ? "" : "s");
  }
  return clause;
}

std::string event_clause(const Game& game, const Rule& rule) {
  float chance = 0;
  for (const Outcome& outcome : rule.outcomes) chance += outcome.chance;
  const std::string clause = rule.aspect == Aspect::kSpawn
                                 ? spawn_clause(game, rule)
                                 : game.classes[rule.cls].name + " vanishes";
  return chance >= kUsually ? clause
                            : fmt::format("{}, with a chance of {}", clause, percent(chance));
}

std::string choice_clause(const Game& game, const Rule& rule) {
  std::vector<std::string> phrases;
  for (const Outcome& outcome : rule.outcomes) {
    if (phrases.size() == kOutcomesInWords) {
      phrases.emplace_back("else");
      break;
    }
    phrases.push_back(is_motion(rule.aspect)
                          ? motion_phrase(game, outcome.effect, axis_of(rule.aspect))
                          : look_phrase(game, outcome.effect));
    if (rule.outcomes.size() > 1) phrases.back() += fmt::format(" ({})", percent(outcome.chance));
  }
  return fmt::format("{} {}{}", game.classes[rule.cls].name,
                     rule.outcomes.size() > 1 ? "at random " : "", fmt::join(phrases, " or "));
}

bool follows_another(const Game& game, const Rule& rule) {
  for (const Rule& other : game.rules) {
    if (other == rule) break;
    if (other.cls == rule.cls && other.aspect == rule.aspect && other.parent == rule.parent &&
        other.detail == rule.detail)
      return true;
  }
  return false;
}

}  // namespace
}  // namespace rules

std::string rule_sentence(const Game& game, const Rule& rule) {
  const bool is_event = rules::is_event(rule.aspect);
  const std::string clause =
      is_event ? rules::event_clause(game, rule) : rules::choice_clause(game, rule);
  if (rule.conditions.empty())
    return clause + (rules::follows_another(game, rule) ? " otherwise." : " in every step.");
  std::vector<std::string> conditions;
  conditions.reserve(rule.conditions.size());
  for (const Condition& condition : rule.conditions)
    conditions.push_back(rules::condition_phrase(game, condition));
  const char* comma = is_event && clause.ends_with('%') ? "," : "";
  return fmt::format("{}{} when {}.", clause, comma, rules::join_with_and(conditions));
}

}  // namespace ludovec
