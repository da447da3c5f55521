// A shot is spent on what it kills, and kills the moving thing that it is spent on.
#include <algorithm>

#include "rules/mechanics.h"

namespace ludovec::rules {
namespace {

// About 15 hits. So many would have shown the target's deaths, if it died of them.
constexpr float kAmpleEncounters = 75;

// The class at whose touch a mechanic makes its own vanish, or kNoClass.
int hit_by(const Rule& rule) {
  if (rule.aspect != Aspect::kVanish || rule.detail) return kNoClass;
  const Fact& fact = rule.conditions.front().fact;
  return fact.kind == FactKind::kGapAhead ? fact.other : kNoClass;
}

void make_certain(int cls, int other, std::vector<Rule>& rules) {
  auto found = std::ranges::find_if(
      rules, [&](const Rule& rule) { return rule.cls == cls && hit_by(rule) == other; });
  if (found == rules.end()) {
    const Condition hit = at_most({FactKind::kGapAhead, {}, 0, other}, -1);
    found = rules.insert(rules.end(), event_rule(cls, Aspect::kVanish, {hit}));
  }
  found->outcomes.assign(1, {});
}

}  // namespace

void pair_hits(Study& study) {
  Game& game = study.game;
  for (std::size_t i = 0, end = game.rules.size(); i < end; ++i) {
    int shot = hit_by(game.rules[i]);
    int target = game.rules[i].cls;
    if (shot == kNoClass) continue;
    const bool certain = game.rules[i].outcomes.front().chance == 1;
    const bool about_shot = !is_fired(game, shot);
    if (about_shot) std::swap(shot, target);
    if (!is_fired(game, shot) || is_fired(game, target) || target == study.player) continue;
    // What stands still may be a shield, or take several hits.
    const bool moves = study.survey.classes[target].is_mobile();
    if (about_shot ? !certain || !moves : !certain && !moves) continue;
    if (about_shot && study.survey.classes[shot].encounters[target] > kAmpleEncounters) continue;
    make_certain(shot, target, game.rules);
    make_certain(target, shot, game.rules);
  }
}

}  // namespace ludovec::rules
