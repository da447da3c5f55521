#include "remix/traits.h"

#include <algorithm>
#include <cstdlib>
#include <functional>

#include "remix/transform.h"
#include "rules/geometry.h"

namespace ludovec::remixing {
namespace {

// Fast things are seen to meet from a few pixels away.
constexpr int kTouchingGap = 4;
// A class that moves in fewer than one in this many of its states stands still, but for slips of
// the tracker.
constexpr int kStatesPerMove = 4;

template <typename Measure>
int median_above_zero(std::span<const EntityState> states, Measure measure) {
  std::vector<int> values;
  for (const EntityState& state : states) {
    if (const int value = std::invoke(measure, state); value > 0) values.push_back(value);
  }
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

bool is_input(const Fact& fact) {
  return fact.kind == FactKind::kStick || fact.kind == FactKind::kStickSum || !fact.button.empty();
}

}  // namespace

Game mechanics_of(Game game) {
  std::erase_if(game.rules, [](const Rule& rule) { return rule.detail; });
  return game;
}

Box area_of(const Game& game, int cls) {
  const Box area = game.profiles[cls].bounds.area;
  return area.w > 0 && area.h > 0 ? fitted_into(area, screen_of(game)) : screen_of(game);
}

Point usual_size(std::span<const EntityState> states) {
  return {std::max(1, median_above_zero(states, &EntityState::size_x)),
          std::max(1, median_above_zero(states, &EntityState::size_y))};
}

int speed_of(const EntityState& state) {
  return std::max(std::abs(state.velocity_x), std::abs(state.velocity_y));
}

int usual_speed(std::span<const EntityState> states) {
  const auto moving =
      std::ranges::count_if(states, [](const EntityState& state) { return speed_of(state) > 0; });
  return moving * kStatesPerMove < std::ssize(states) ? 0 : median_above_zero(states, speed_of);
}

bool moves(const Game& game, int cls) {
  const auto is_move = [](const Outcome& outcome) {
    const Effect& effect = outcome.effect;
    return effect.factor != 0 || effect.amount != 0 || !effect.terms.empty();
  };
  return std::ranges::any_of(game.rules, [&](const Rule& rule) {
    return rule.cls == cls && rules::is_motion(rule.aspect) &&
           std::ranges::any_of(rule.outcomes, is_move);
  });
}

int count_at_start(const Game& game, int cls) {
  return static_cast<int>(std::ranges::count(game.start.entities, cls, &StartEntity::cls));
}

bool is_offspring(const Game& game, int cls) {
  std::int64_t balance = 0;
  for (const Rule& rule : game.rules) {
    if (rule.cls != cls || rule.aspect != Aspect::kSpawn) continue;
    double chance = 0;
    for (const Outcome& outcome : rule.outcomes) chance += outcome.chance;
    const auto births = 1 + static_cast<std::int64_t>(chance * static_cast<double>(rule.support));
    balance += rule.parent != kNoClass && rule.parent != cls ? births : -births;
  }
  constexpr int kFewAtStart = 2;
  return balance > 0 && !game.profiles[cls].player && count_at_start(game, cls) <= kFewAtStart;
}

bool spawns(const Game& game, int parent, int child) {
  return std::ranges::any_of(
      game.rules, [&](const Rule& rule) { return rule.cls == child && rule.parent == parent; });
}

int player_of(const Game& game) {
  const auto found = std::ranges::find_if(game.profiles, &ClassProfile::player);
  return found == game.profiles.end() ? kNoClass : static_cast<int>(found - game.profiles.begin());
}

int player_shot(const Game& game) {
  const auto fires = [&](const Rule& rule) {
    return rule.parent != kNoClass && game.profiles[rule.parent].player && names_button(rule);
  };
  const auto found = std::ranges::find_if(game.rules, fires);
  return found == game.rules.end() ? kNoClass : found->cls;
}

bool meet(const Game& game, int a, int b) {
  return std::ranges::any_of(game.rules, [&](const Rule& rule) {
    const int subject = rule.aspect == Aspect::kSpawn ? rule.parent : rule.cls;
    return std::minmax({subject, touched_class(rule)}) == std::minmax({a, b});
  });
}

bool shows_up(const Game& game, int cls) {
  const auto brings = [&](const Rule& rule) {
    return (rule.cls == cls && rule.aspect == Aspect::kSpawn) ||
           rule.outcomes.front().effect.becomes == cls;
  };
  return count_at_start(game, cls) > 0 || std::ranges::any_of(game.rules, brings);
}

bool is_steered(const Game& game, int cls, Axis axis) {
  const auto by_button = [](const Rule& rule) {
    const Effect& effect = rule.outcomes.front().effect;
    return names_button(rule) || is_input(effect.source) ||
           std::ranges::any_of(effect.terms, is_input, &Term::fact);
  };
  return std::ranges::any_of(game.rules, [&](const Rule& rule) {
    return rule.cls == cls && rule.aspect == rules::motion_aspect(axis) && by_button(rule);
  });
}

Box range_of(const Game& game, int cls) {
  const Box area = area_of(game, cls);
  Point low = {area.x, area.y};
  Point high = {area.x + area.w, area.y + area.h};
  for (const Rule& rule : game.rules) {
    if (rule.cls != cls || rule.aspect != Aspect::kVanish || rule.conditions.empty()) continue;
    const Condition& exit = rule.conditions.front();
    if (exit.fact.kind != FactKind::kPosition || exit.negated) continue;
    int& from = rules::component(low, exit.fact.axis);
    int& to = rules::component(high, exit.fact.axis);
    if (exit.min == Condition::kNoMin) from = std::clamp(exit.max, from, to - 1);
    if (exit.max == Condition::kNoMax) to = std::clamp(exit.min, from + 1, to);
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

bool names_button(const Rule& rule) {
  return std::ranges::any_of(rule.conditions,
                             [](const Condition& test) { return !test.fact.button.empty(); });
}

int touched_class(const Rule& rule) {
  const int subject = rule.aspect == Aspect::kSpawn ? rule.parent : rule.cls;
  for (const Condition& condition : rule.conditions) {
    const Fact& fact = condition.fact;
    const bool is_gap = fact.kind == FactKind::kGap || fact.kind == FactKind::kGapAhead ||
                        fact.kind == FactKind::kClearance;
    const bool close = condition.negated
                           ? condition.max == Condition::kNoMax && condition.min <= kTouchingGap + 1
                           : condition.max <= kTouchingGap;
    if (is_gap && close && fact.other != subject) return fact.other;
  }
  return kNoClass;
}

}  // namespace ludovec::remixing
