// Ties the newcomer into the host: what destroys it, and what it destroys.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "remix/draft.h"
#include "remix/reaim.h"
#include "remix/traits.h"
#include "rules/facts.h"
#include "rules/geometry.h"

namespace ludovec::remixing {
namespace {

// The classes whose touch makes `cls` vanish.
std::set<int> killers_of(const Game& game, int cls) {
  std::set<int> killers;
  for (const Rule& rule : game.rules) {
    if (rule.cls == cls && rule.aspect == Aspect::kVanish) killers.insert(touched_class(rule));
  }
  killers.erase(kNoClass);
  return killers;
}

// The place, size or age at which a collision counted belong to the class that learned it.
Rule without_own_state(Rule rule) {
  std::erase_if(rule.conditions, [](const Condition& condition) {
    const rules::FactSpec& spec = rules::spec_of(condition.fact.kind);
    return spec.uses(rules::FactSpec::kSubject) && !spec.uses(rules::FactSpec::kOther);
  });
  return rule;
}

// Adds those of `collisions` that `game` has no like of. They go first, so that nothing hides them.
void add_missing(const std::vector<Rule>& collisions, Game& game) {
  std::vector<Rule> added;
  for (const Rule& rule : collisions) {
    const int killer = touched_class(rule);
    if (killer == kNoClass || killers_of(game, rule.cls).contains(killer)) continue;
    // A shot starts out touching whatever fired it.
    if (spawns(game, killer, rule.cls) || spawns(game, rule.cls, killer)) continue;
    added.push_back(without_own_state(rule));
  }
  game.rules.insert(game.rules.begin(), added.begin(), added.end());
}

std::vector<Rule> collisions_of_slot(const Pairing& pairing, const Game& game) {
  const Game& host = *pairing.host.game;
  std::vector<Rule> collisions;
  for (const Rule& rule : host.rules) {
    if (rule.cls != pairing.slot || rule.aspect != Aspect::kVanish) continue;
    collisions.push_back(*reaimed(rule, host, game, themselves(host)));
  }
  return collisions;
}

std::vector<Rule> collisions_of_guest(const Pairing& pairing, const Counterparts& counterparts,
                                      const Game& game) {
  std::vector<Rule> collisions;
  for (const Rule& rule : pairing.donor.game->rules) {
    if (rule.aspect != Aspect::kVanish) continue;
    if (rule.cls != pairing.guest && touched_class(rule) != pairing.guest) continue;
    if (auto moved = reaimed(rule, *pairing.donor.game, game, counterparts)) {
      collisions.push_back(std::move(*moved));
    }
  }
  return collisions;
}

// A ball is never destroyed by a paddle; what replaces it must bounce, or there is no game. A new
// player is knocked back as the old one was.
void carry_bounces(const Pairing& pairing, Draft& draft) {
  std::vector<Rule> bounces;
  std::set<std::string> walls;
  for (const Rule& rule : pairing.host.game->rules) {
    if (rule.cls != pairing.slot || !rules::is_motion(rule.aspect)) continue;
    const int wall = touched_class(rule);
    if (wall == kNoClass || std::ranges::count(draft.game.rules, rule) > 0) continue;
    bounces.push_back(rule);
    walls.insert(pairing.host.name(wall));
  }
  if (bounces.empty()) return;
  draft.game.rules.insert(draft.game.rules.begin(), bounces.begin(), bounces.end());
  draft.changes.push_back(fmt::format("It is deflected by {}, as {} was.",
                                      listed({walls.begin(), walls.end()}),
                                      pairing.host.name(pairing.slot)));
}

Rule vanishing_on_touch(int cls, int other) {
  Rule rule;
  rule.cls = cls;
  rule.aspect = Aspect::kVanish;
  rule.conditions = {{{.kind = FactKind::kGapAhead, .other = other}, Condition::kNoMin, -1}};
  rule.outcomes.emplace_back();
  return rule;
}

// A newcomer that nothing can touch would be scenery. It becomes a target, or where the player has
// no shot, something to catch. The rule has support 0, as no clip showed it.
void give_a_part(int slot, Draft& draft) {
  Game& game = draft.game;
  const auto is_met = [&](int other) {
    return shows_up(game, other) && (moves(game, slot) || moves(game, other));
  };
  const std::set<int> killers = killers_of(game, slot);
  if (game.profiles[slot].player || is_offspring(game, slot) ||
      std::ranges::any_of(killers, is_met))
    return;
  const int player = player_of(game);
  if (const int shot = player_shot(game); shot != kNoClass && shot != slot) {
    add_missing({vanishing_on_touch(slot, shot), vanishing_on_touch(shot, slot)}, game);
  } else if (player != kNoClass) {
    for (int other = 0; other < std::ssize(game.classes); ++other) {
      if (meet(game, slot, other) && is_met(other)) return;
    }
    add_missing({vanishing_on_touch(slot, player)}, game);
  }
  if (killers_of(game, slot) == killers) return;
  draft.changes.emplace_back("Neither game has a rule that destroys it, so it gets a new one.");
}

void describe_collisions(int slot, Draft& draft) {
  const Game& game = draft.game;
  std::vector<std::string> killers;
  std::vector<std::string> victims;
  for (const int killer : killers_of(game, slot)) killers.push_back(game.classes[killer].name);
  std::set<int> harmed;
  for (const Rule& rule : game.rules) {
    if (rule.aspect == Aspect::kVanish && touched_class(rule) == slot &&
        harmed.insert(rule.cls).second) {
      victims.push_back(game.classes[rule.cls].name);
    }
  }
  if (!killers.empty())
    draft.changes.push_back(fmt::format("It can be destroyed by {}.", listed(killers)));
  if (!victims.empty()) draft.changes.push_back(fmt::format("It can destroy {}.", listed(victims)));
}

}  // namespace

void carry_contacts(const Pairing& pairing, const Counterparts& counterparts, Draft& draft) {
  add_missing(collisions_of_slot(pairing, draft.game), draft.game);
  add_missing(collisions_of_guest(pairing, counterparts, draft.game), draft.game);
  const ClassProfile& newcomer = draft.game.profiles[pairing.slot];
  const bool free_to_bounce = newcomer.formation == 0 && usual_speed(newcomer.states) > 0;
  if (newcomer.player || (free_to_bounce && killers_of(*pairing.host.game, pairing.slot).empty()))
    carry_bounces(pairing, draft);
  give_a_part(pairing.slot, draft);
  describe_collisions(pairing.slot, draft);
}

}  // namespace ludovec::remixing
