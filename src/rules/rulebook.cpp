#include "rules/rulebook.h"

#include <algorithm>
#include <set>

#include "rules/facts.h"

namespace ludovec::rules {

Rulebook::Rulebook(const Game& game, Details details)
    : game_(&game), classes_(game.classes.size() + 1) {
  for (std::size_t cls = 0; cls < game.profiles.size(); ++cls) {
    classes_[cls].player = game.profiles[cls].player;
  }
  const auto list_of = [](const Rule& rule) {
    return std::tuple(rule.cls, rule.aspect, rule.parent);
  };
  std::set<std::tuple<int, Aspect, int>> detailed;
  for (const Rule& rule : game.rules) {
    if (rule.detail) detailed.insert(list_of(rule));
  }
  for (int index = 0; index < std::ssize(game.rules); ++index) {
    const Rule& rule = game.rules[index];
    const bool replaced = !rule.detail && is_event(rule.aspect) && detailed.contains(list_of(rule));
    if (details == Details::kWith ? replaced : rule.detail) continue;
    if (rule.aspect != Aspect::kSpawn) {
      classes_[rule.cls].own[static_cast<int>(rule.aspect)].push_back(index);
      continue;
    }
    auto& lists = rule.parent == kNoClass ? without_parent_ : classes_[rule.parent].children;
    const auto list = std::ranges::find(
        lists, rule.cls, [&](const RuleList& other) { return game.rules[other.front()].cls; });
    (list == lists.end() ? lists.emplace_back() : *list).push_back(index);
  }
}

std::vector<std::string> Rulebook::buttons() const {
  std::set<std::string> names;
  for (const Rule& rule : game_->rules) {
    for (const Condition& condition : rule.conditions) names.insert(condition.fact.button);
    for (const Outcome& outcome : rule.outcomes) {
      names.insert(outcome.effect.source.button);
      for (const Term& term : outcome.effect.terms) names.insert(term.fact.button);
    }
  }
  names.erase("");
  return {names.begin(), names.end()};
}

int Rulebook::first_match(const RuleList& list, const Turn& turn) const {
  const Entity* subject = turn.subject();
  const auto is_true = [&](const Condition& test) { return holds(test, turn.world, subject); };
  for (const int rule : list) {
    if (std::ranges::all_of(game_->rules[rule].conditions, is_true)) return rule;
  }
  return kNoRule;
}

// The effect that takes place, or null.
const Effect* Rulebook::choose(int rule, const Turn& turn) const {
  if (rule == kNoRule) return nullptr;
  const Rule& fired = game_->rules[rule];
  const bool is_event = rules::is_event(fired.aspect);
  if (!is_event && fired.outcomes.size() == 1) return &fired.outcomes.front().effect;
  const Outcome& likeliest = *std::ranges::max_element(fired.outcomes, {}, &Outcome::chance);
  if (!turn.dice) {
    return is_event && std::min(likeliest.chance, fired.confidence) < kCallEventsFrom
               ? nullptr
               : &likeliest.effect;
  }
  float total = 0;
  for (const Outcome& outcome : fired.outcomes) total += outcome.chance;
  float roll = turn.dice(fired, turn.index) * (is_event ? std::max(total, 1.0F) : total);
  for (const Outcome& outcome : fired.outcomes) {
    roll -= outcome.chance;
    if (roll < 0) return &outcome.effect;
  }
  return is_event ? nullptr : &likeliest.effect;
}

int Rulebook::velocity(int rule, Axis axis, const Turn& turn) const {
  const Effect* effect = choose(rule, turn);
  if (effect == nullptr) return turn.subject()->on(axis).rhythm();
  const auto value_of = [&](const Fact& fact) {
    return fact_value(fact, turn.world, turn.subject());
  };
  const int plain =
      effect->factor == 0 ? effect->amount : effect_velocity(*effect, value_of(effect->source));
  if (effect->terms.empty()) return plain;
  return plain +
         sum_of_terms(*effect, [&](std::size_t i) { return value_of(effect->terms[i].fact); });
}

Point Rulebook::move(const Turn& turn, Fate& fate, bool has_led) const {
  const Entity& entity = *turn.subject();
  Point next = entity.next;
  turn.world.set_coming_x(entity.on(Axis::kX).rhythm());
  for (const Axis axis : kAxes) {
    const auto list = static_cast<std::size_t>(motion_aspect(axis));
    fate.rules[list] = first_match(classes_[entity.cls].own[list], turn);
    if (!has_led) component(next, axis) = velocity(fate.rules[list], axis, turn);
    turn.world.set_coming_x(next.x);
  }
  return next;
}

void Rulebook::lead(World& world, const Dice& dice) const {
  for (int index = 0; index < world.size(); ++index) {
    const ClassRules& rules = classes_[world.entity(index).cls];
    if (!rules.player) continue;
    Fate fate;
    world.set_next(index, move({world, dice, index}, fate, false));
  }
}

Fate Rulebook::fate(const Turn& turn) const {
  const Entity& entity = *turn.subject();
  const ClassRules& rules = classes_[entity.cls];
  Fate fate{entity.box, entity.cls};
  fate.box = within_limits(shifted(entity.box, move(turn, fate, rules.player)));
  for (const Aspect aspect : {Aspect::kLook, Aspect::kVanish}) {
    const auto list = static_cast<std::size_t>(aspect);
    fate.rules[list] = first_match(rules.own[list], turn);
  }
  if (const Effect* look = choose(fate.rule(Aspect::kLook), turn)) {
    if (look->size != Point{}) fate.box = {fate.box.x, fate.box.y, look->size.x, look->size.y};
    if (look->becomes != kNoClass) fate.cls = look->becomes;
  }
  fate.vanishes = choose(fate.rule(Aspect::kVanish), turn) != nullptr;
  return fate;
}

void Rulebook::spawn(const std::vector<RuleList>& lists, const Turn& turn, Point origin,
                     Plan& plan) const {
  for (const RuleList& list : lists) {
    const int rule = first_match(list, turn);
    if (rule == kNoRule) continue;
    Birth& birth = plan.births.emplace_back(Birth{rule, origin, {}});
    if (const Effect* effect = choose(rule, turn)) {
      const Box box = {effect->at.x, effect->at.y, effect->size.x, effect->size.y};
      birth.box = within_limits(shifted(box, origin));
      birth.happens = true;
    }
  }
}

void Rulebook::decide(World& world, Plan& plan, const Dice& dice) const {
  lead(world, dice);
  plan.fates.clear();
  plan.births.clear();
  for (int index = 0; index < world.size(); ++index) {
    const Turn turn{world, dice, index};
    const Box after = plan.fates.emplace_back(fate(turn)).box;
    spawn(classes_[world.entity(index).cls].children, turn, {after.x, after.y}, plan);
  }
  spawn(without_parent_, {world, dice, -1}, {}, plan);
}

}  // namespace ludovec::rules
