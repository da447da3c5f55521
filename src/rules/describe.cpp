// All the rules of a game as one text.
#include <fmt/format.h>

#include <algorithm>

#include "ludovec/notation.h"
#include "rules/fact_notation.h"
#include "rules/json_text.h"
#include "rules/spelling.h"

namespace ludovec {
namespace rules {
namespace {

// A general rule names no whole state, so the paper's notation ends with a few of each class.
constexpr std::size_t kStatesInNotation = 8;

std::string rules_as_facts(const Game& game) {
  std::string text;
  for (std::size_t i = 0; i < game.rules.size(); ++i) {
    text += fmt::format("RULE {}: {}\n", i + 1, rule_facts(game, game.rules[i]));
  }
  for (std::size_t cls = 0; cls < game.classes.size(); ++cls) {
    const std::vector<EntityState>& states = game.profiles[cls].states;
    const std::size_t shown = std::min(states.size(), kStatesInNotation);
    for (std::size_t i = 0; i < shown; ++i) {
      text += fmt::format("STATE: {}\n",
                          state_facts(game.classes[cls].name, states[i * states.size() / shown]));
    }
  }
  return text;
}

// The rules of a class's motion, with what differs between the classes of a formation taken out.
std::vector<Rule> motion_of(const Game& game, int cls) {
  std::vector<Rule> motion;
  for (const Rule& rule : game.rules) {
    if (rule.cls == cls && is_motion(rule.aspect))
      motion.push_back({0, rule.aspect, kNoClass, rule.conditions, rule.outcomes});
  }
  return motion;
}

// An earlier class of the same formation that moves by the same rules.
int marches_as(const Game& game, int cls) {
  const int formation = game.profiles[cls].formation;
  for (int other = 0; other < cls && formation != 0; ++other) {
    if (game.profiles[other].formation == formation &&
        motion_of(game, other) == motion_of(game, cls))
      return other;
  }
  return kNoClass;
}

std::string record_of(const Rule& rule) {
  if (rule.support == 0) return "not seen in a clip";
  const std::string loosely =
      rule.borne_out ? fmt::format("{:.0f}% borne out, ", 100 * *rule.borne_out) : "";
  return fmt::format("{}, {}{:.0f}% exact", rule.support, loosely, 100 * rule.confidence);
}

std::string class_sentences(const Game& game, int cls, bool details) {
  const ClassProfile& profile = game.profiles[cls];
  const std::string& name = game.classes[cls].name;
  const int model = marches_as(game, cls);
  std::string lines;
  if (model != kNoClass && !details)
    lines = fmt::format("       {} moves as {} does.\n", name, game.classes[model].name);
  for (std::size_t i = 0; i < game.rules.size(); ++i) {
    const Rule& rule = game.rules[i];
    if (rule.cls != cls || rule.detail != details || (model != kNoClass && is_motion(rule.aspect)))
      continue;
    lines += fmt::format("{:5}. {}  [{}]\n", i + 1, rule_sentence(game, rule), record_of(rule));
  }
  if (lines.empty()) return "";
  const char* role = profile.player           ? " (the player)"
                     : profile.formation != 0 ? " (in formation)"
                                              : "";
  return fmt::format("\n{}{}\n{}", name, role, lines);
}

}  // namespace
}  // namespace rules

std::string describe_rules(const Game& game, Notation notation) {
  validate_game(game);
  if (notation == Notation::kFacts) return rules::rules_as_facts(game);
  std::string text = fmt::format(
      "{}: {} rules. The first that matches fires.\nIn brackets: how often it fired; how often it "
      "was borne out, give or take a few steps and pixels;\nand how often the very next step was "
      "exactly as it said. A death that is played out over\nmany steps counts once, and is seldom "
      "exact.\n",
      game.name, game.rules.size());
  for (int cls = 0; cls < std::ssize(game.classes); ++cls)
    text += rules::class_sentences(game, cls, false);
  if (std::ranges::none_of(game.rules, &Rule::detail)) return text;
  text += "\nDetails, which sharpen one-step predictions. The engine runs without them.\n";
  for (int cls = 0; cls < std::ssize(game.classes); ++cls)
    text += rules::class_sentences(game, cls, true);
  return text;
}

std::string describe_rules_json(const Game& game) {
  using namespace rules;
  validate_game(game);
  JsonItems items;
  for (const Rule& rule : game.rules) {
    items.push_back(json_line(
        {json_member("rule", fmt::to_string(items.size() + 1)),
         json_member("class", json_string(game.classes[rule.cls].name)),
         json_member("does", json_string(kAspectNames.at(static_cast<int>(rule.aspect)))),
         json_member("detail", fmt::to_string(rule.detail)),
         json_member("sentence", json_string(rule_sentence(game, rule))),
         json_member("facts", json_string(rule_facts(game, rule))),
         json_member("support", fmt::to_string(rule.support)),
         json_member("confidence", fmt::to_string(rule.confidence)),
         json_member("borne_out", rule.borne_out ? fmt::to_string(*rule.borne_out) : "null")},
        "{}"));
  }
  return json_block(items, "[]") + "\n";
}

}  // namespace ludovec
