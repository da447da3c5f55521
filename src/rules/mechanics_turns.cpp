// Finds what makes a class turn round, wrap round or set off.
#include <algorithm>
#include <cmath>
#include <map>

#include "rules/mechanics.h"

namespace ludovec::rules {
namespace {

// A turn may take this many moves, as when a ball's bounce falls between two frames.
constexpr int kMovesToTurn = 3;
// A trigger must turn the class this often, and on this many occasions.
constexpr double kTurningShare = 0.35;
constexpr int kFewestTurns = 3;
// Turns this close to the edge of the area are put down to it.
constexpr int kEdgeZone = 12;
constexpr double kSidestepShare = 0.5;
constexpr int kFewestWraps = 2;
constexpr int kShortestWrap = 24;
// A new entity's first velocity is the median of this many.
constexpr int kLaunchSteps = 5;
constexpr double kLaunchShare = 0.1;
constexpr double kAimedShare = 0.85;
constexpr int kFewestAimed = 10;

int steps_to_turn(const Gait& gait) { return kMovesToTurn * (gait.pause + 1); }

// How far the entity moves along `axis` in the rows round a turn, if it does so nearly always and
// hardly ever at another time.
int sidestep(const Evidence& evidence, const Gait& gait, const RowSet& turns, Axis axis) {
  const RowSet adrift = evidence.where({at_least({FactKind::kSpeed, axis}, 1)}, gait.rows);
  if (evidence.share(adrift, gait.rows) > kSidestepShare) return 0;
  const auto velocity = evidence.column({FactKind::kVelocity, axis});
  const auto last_move = evidence.column({FactKind::kLastMove, axis});
  const auto rest = evidence.column({FactKind::kRest, axis});
  std::vector<int> distances;
  turns.for_each([&](std::size_t row) {
    // The step aside may have come with the last move before the turn.
    int distance = rest[row] <= gait.pause + 1 ? last_move[row] : velocity[row];
    evidence.follow(row, steps_to_turn(gait), [&](Point move) {
      if (std::abs(along(move, axis)) > std::abs(distance)) distance = along(move, axis);
      return true;
    });
    distances.push_back(distance);
  });
  return quantile(distances, 0.5);
}

// The rows after which the entity reverses its heading within a few moves.
RowSet turning_rows(const Evidence& evidence, const Gait& gait, Axis axis) {
  const auto heading = evidence.column({FactKind::kHeading, axis});
  const Box area = evidence.profile().bounds.area;
  return evidence.table().rows.where([&](std::size_t row) {
    int moves_back = 0;
    // One move back may be jitter, or a leap; a turn is kept up.
    evidence.follow(row, steps_to_turn(gait) + gait.pause + 1, [&](Point move) {
      const int back = -along(move, axis) * heading[row];
      moves_back +=
          static_cast<int>(back > 0 && back < std::max(kShortestWrap, length(area, axis) / 2));
      return moves_back < 2;
    });
    return moves_back == 2;
  });
}

class TurnFinder {
 public:
  TurnFinder(const Evidence& evidence, const Gait& gait, Axis axis)
      : evidence_(evidence),
        gait_(gait),
        axis_(axis),
        turning_(turning_rows(evidence, gait, axis)),
        vanishing_(evidence.ending_within(steps_to_turn(gait)) - turning_),
        left_(evidence.table().rows) {}

  std::vector<Turn> run() {
    // A life of a few steps has no time to turn; it only seems to where two were linked as one.
    constexpr double kFleeting = 0.125;
    if (evidence_.share(evidence_.newborn(), evidence_.table().rows) > kFleeting) return {};
    for (const Fact& clearance : evidence_.facts(FactKind::kClearance, axis_)) {
      if (evidence_.is_shot(clearance.other) && !is_lone()) continue;
      // A player who plays at random seldom meets the ball, and is often gone before it arrives.
      const bool by_player = is_lone() && clearance.other == evidence_.study().player;
      try_trigger({at_most(clearance, 0)}, by_player ? kFewestTurns - 1 : kFewestTurns,
                  by_player ? kTurningShare / 2 : kTurningShare);
    }
    try_edges();
    return turns_;
  }

 private:
  [[nodiscard]] bool is_lone() const { return evidence_.profile().bounds.most == 1; }

  void try_edges() {
    const Fact room{FactKind::kRoom, axis_};
    const Fact heading{FactKind::kHeading, axis_};
    const auto way = evidence_.column(heading);
    const RowSet reversing =
        (turning_ & left_).where([&](std::size_t row) { return gait_.next[row] * way[row] < 0; });
    const int reach = quantile(
        evidence_.values(room, evidence_.where({at_most(room, kEdgeZone)}, reversing)), 0.75);
    std::vector<Condition> trigger = {at_most(room, std::max(reach, gait_.speed - 1))};
    // One edge may be a wall and the other a way out.
    for (const int side : {-1, 1}) {
      const RowSet met = evidence_.where({trigger.front(), beyond(heading, side, side)}, left_);
      const bool way_out =
          evidence_.occasions(met & vanishing_) > evidence_.occasions(met & turning_);
      if (way_out && evidence_.profile().formation == 0)
        trigger.push_back(beyond(heading, -side, -side));
    }
    try_trigger(trigger, kFewestTurns - 1, kTurningShare);
  }

  void try_trigger(const std::vector<Condition>& trigger, int fewest, double over_chance) {
    // An entity that vanishes first shows neither way.
    const RowSet met = evidence_.where(trigger, left_ - vanishing_);
    const int turned = evidence_.occasions(met & turning_);
    // Occasions speak for a lone ball, whose misses last longer than its hits; rows for a crowd.
    const double by_occasion = is_lone() ? 1.0 * turned / std::max(1, evidence_.occasions(met)) : 0;
    const double share = std::max(evidence_.share(turning_, met), by_occasion);
    if (turned < fewest || share < evidence_.share(turning_, gait_.rows) + over_chance) return;
    turns_.push_back({trigger, sidestep(evidence_, gait_, met & turning_, across(axis_))});
    left_ -= met;
  }

  const Evidence& evidence_;
  const Gait& gait_;
  Axis axis_;
  RowSet turning_;
  RowSet vanishing_;
  RowSet left_;  // not yet explained
  std::vector<Turn> turns_;
};

std::vector<int> first_velocities(const Evidence& evidence, const Gait& gait, const RowSet& newborn,
                                  Axis axis) {
  std::vector<int> firsts(gait.next.size());
  newborn.for_each([&](std::size_t row) {
    std::vector<int> moves;
    int steps = 0;
    evidence.follow(row, 2 * kLaunchSteps * (gait.pause + 1), [&](Point move) {
      ++steps;
      if (along(move, axis) != 0) moves.push_back(along(move, axis));
      return moves.size() < kLaunchSteps;
    });
    // One that stirs only once in a while has not set off.
    const bool going = 3 * std::ssize(moves) * (gait.pause + 1) >= steps;
    firsts[row] = going ? quantile(moves, 0.5) : 0;
  });
  return firsts;
}

}  // namespace

Rule motion_rule(int cls, Axis axis, std::vector<Condition> conditions, const Effect& effect) {
  Rule rule;
  rule.cls = cls;
  rule.aspect = motion_aspect(axis);
  rule.conditions = std::move(conditions);
  rule.outcomes.emplace_back().effect = effect;
  return rule;
}

std::vector<Turn> find_turns(const Evidence& evidence, const Gait& gait, Axis axis) {
  return TurnFinder(evidence, gait, axis).run();
}

std::vector<Rule> find_wraps(const Evidence& evidence, const Gait& gait, Axis axis) {
  const Fact position{FactKind::kPosition, axis};
  const Fact heading{FactKind::kHeading, axis};
  const int leap = std::max(kShortestWrap, length(evidence.profile().bounds.area, axis) * 2 / 3);
  std::vector<Rule> rules;
  for (const int way : {-1, 1}) {
    const RowSet wraps =
        gait.rows.where([&](std::size_t row) { return -way * gait.next[row] >= leap; });
    if (evidence.occasions(wraps) < kFewestWraps) continue;
    const int from = quantile(evidence.values(position, wraps), 0.5);
    std::vector<int> arrivals;
    wraps.for_each([&](std::size_t row) {
      arrivals.push_back(evidence.column(position)[row] + gait.next[row]);
    });
    const std::vector<Condition> conditions = {beyond(position, from, way),
                                               beyond(heading, way, way)};
    const RowSet soon = evidence.where(conditions, evidence.table().rows);
    if (evidence.occasions(wraps) < evidence.occasions(soon) / 2) continue;
    rules.push_back(
        motion_rule(evidence.cls(), axis, conditions, {position, -1, quantile(arrivals, 0.5)}));
  }
  return rules;
}

std::vector<Rule> find_launch(const Evidence& evidence, const Gait& gait, Axis axis) {
  const Condition just_appeared = at_most({FactKind::kAge}, 0);
  const RowSet newborn = evidence.newborn() & gait.rows;
  const std::vector<int> firsts = first_velocities(evidence, gait, newborn, axis);
  const RowSet going = newborn.where([&](std::size_t row) { return firsts[row] != 0; });
  if (evidence.share(going, newborn) < 3 * kLaunchShare) return {};
  std::map<int, std::vector<int>> by_sign;
  newborn.for_each([&](std::size_t row) { by_sign[sign(firsts[row])].push_back(firsts[row]); });
  std::vector<Outcome> outcomes;
  for (const auto& [way, velocities] : by_sign) {
    const double share = static_cast<double>(velocities.size()) /
                         std::ssize(evidence.values(just_appeared.fact, newborn));
    // Lives that seem to start at rest are mostly tracks that broke, unless they are common.
    if (share < (way == 0 ? 3 : 1) * kLaunchShare) continue;
    outcomes.emplace_back().effect.amount = quantile(velocities, 0.5);
    outcomes.back().chance = static_cast<float>(share);
  }
  std::ranges::stable_sort(outcomes, std::greater(), &Outcome::chance);
  Rule rule = motion_rule(evidence.cls(), axis, {just_appeared}, outcomes.front().effect);
  if (outcomes.size() == 1) return {rule};
  // A shot that goes either way may go the way that the player faces or steers.
  const auto speed = static_cast<float>(gait.speed);
  for (const FactKind kind : {FactKind::kOtherHeading, FactKind::kStick}) {
    for (const Fact& aim : evidence.facts(kind, axis)) {
      const auto way = evidence.column(aim);
      const RowSet aimed =
          newborn.where([&](std::size_t row) { return way[row] == sign(firsts[row]); });
      if (evidence.share(aimed, newborn) >= kAimedShare &&
          evidence.occasions(aimed) >= kFewestAimed)
        return {motion_rule(rule.cls, axis, rule.conditions, {aim, speed})};
    }
  }
  rule.outcomes = outcomes;
  return {rule};
}

}  // namespace ludovec::rules
