#include "rules/edges.h"

#include <algorithm>
#include <cstdlib>

namespace ludovec::rules {
namespace {

// The clips need not have shown the very last pixel that a class reaches. This leaves its own
// rules room to act first.
constexpr int kEdgeGrace = 3;

// How far `after` sticks out of the area on the side that it moves to.
int overshoot(const ClassBounds& bounds, Box before, Box after, Axis axis) {
  const int move = along(displacement(before, after), axis);
  if (move == 0 || bounds.area == Box{}) return 0;
  const int excess = move < 0 ? low_edge(bounds.area, axis) - low_edge(after, axis)
                              : high_edge(after, axis) - high_edge(bounds.area, axis);
  return std::max(0, excess - (bounds.at_edge == AtEdge::kStops ? 0 : kEdgeGrace));
}

void move_by(Box before, int distance, Axis axis, Box& after) {
  (axis == Axis::kX ? after.x : after.y) = low_edge(before, axis) + distance;
}

void keep_along(const Game& game, const World& world, std::span<Fate> fates, Axis axis) {
  std::vector<int> turning_formations;
  for (int index = 0; index < world.size(); ++index) {
    const Entity& entity = world.entity(index);
    const ClassProfile& profile = game.profiles[entity.cls];
    Fate& fate = fates[index];
    const int excess = overshoot(profile.bounds, entity.box, fate.box, axis);
    if (excess == 0) continue;
    const int move = along(displacement(entity.box, fate.box), axis);
    if (profile.bounds.at_edge == AtEdge::kVanishes) {
      fate.vanishes = true;
    } else if (profile.bounds.at_edge == AtEdge::kTurns && profile.formation != 0) {
      turning_formations.push_back(profile.formation);
    } else {
      const int to_edge = sign(move) * std::max(0, std::abs(move) - excess);
      move_by(entity.box, profile.bounds.at_edge == AtEdge::kStops ? to_edge : -move, axis,
              fate.box);
      // An area may be too narrow to turn in.
      if (overshoot(profile.bounds, entity.box, fate.box, axis) > 0)
        move_by(entity.box, 0, axis, fate.box);
    }
  }
  for (int index = 0; index < world.size() && !turning_formations.empty(); ++index) {
    const Entity& entity = world.entity(index);
    if (std::ranges::count(turning_formations, game.profiles[entity.cls].formation) == 0) continue;
    Box& after = fates[index].box;
    move_by(entity.box, -along(displacement(entity.box, after), axis), axis, after);
  }
}

bool wraps_round(const Game& game, int cls) {
  return std::ranges::any_of(game.rules, [&](const Rule& rule) {
    return rule.cls == cls && !rule.detail &&
           rule.outcomes.front().effect.source.kind == FactKind::kPosition;
  });
}

}  // namespace

void keep_within_areas(const Game& game, const World& world, std::span<Fate> fates) {
  for (const Axis axis : kAxes) keep_along(game, world, fates, axis);
  if (game.background.empty()) return;
  const Box screen = {0, 0, game.width, game.height};
  for (int index = 0; index < world.size(); ++index) {
    const Entity& entity = world.entity(index);
    const int distance = gap_between(fates[index].box, screen);
    if (distance < 0 || distance < gap_between(entity.box, screen)) continue;
    // What wraps round gets a step outside, in which its rule may fire.
    fates[index].vanishes |= !wraps_round(game, entity.cls) || gap_between(entity.box, screen) > 0;
  }
}

}  // namespace ludovec::rules
