// Finds what makes a class turn round or wrap round.
#include <algorithm>
#include <cmath>

#include "rules/mechanics.h"

namespace ludovec::rules {
namespace {

// A turn may take this many moves, as when a ball's bounce falls between two frames.
constexpr int kMovesToTurn = 3;
// A trigger must turn the class this often, and on this many occasions.
constexpr double kTurningShare = 0.35;
constexpr int kFewestTurns = 3;
// A class that turns all the time needs more occasions: this many times the share of its turning.
constexpr int kTurnsOfFickle = 20;
// A ball is at a wall or a paddle for less than this share of its time.
constexpr double kSeldom = 0.2;
// Where shots cross, a tracker swaps them in up to one life of this many.
constexpr int kLivesPerSlip = 12;
// A place short of the edge needs more proof, as one can be fitted to any turns.
constexpr double kHabitualShare = 0.7;
constexpr int kFewestHabitualTurns = 8;
constexpr double kSidestepShare = 0.5;
constexpr int kFewestWraps = 2;
constexpr int kShortestWrap = 24;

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
        left_(evidence.table().rows),
        lives_(evidence.occasions(evidence.newborn())) {}

  std::vector<Turn> run() {
    // A life of a few steps has no time to turn; it only seems to where two were linked as one.
    constexpr double kFleeting = 0.125;
    if (evidence_.share(evidence_.newborn(), evidence_.table().rows) > kFleeting) return {};
    for (const Fact& clearance : evidence_.facts(FactKind::kClearance, axis_)) {
      if (evidence_.is_shot(clearance.other) && !is_lone()) continue;
      // A player who plays at random seldom meets the ball, and is often gone before it arrives.
      const bool by_player = is_lone() && clearance.other == evidence_.study().player;
      const ClassSurvey& other = evidence_.study().survey.classes[clearance.other];
      // A ball must not turn short of the hit that knocks a brick out.
      const bool knocks_out = is_lone() && other.is_still_crowd();
      const std::vector<Condition> trigger = {at_most(clearance, knocks_out ? -1 : 0)};
      if (!by_player && !other.is_still() && is_fatal(trigger)) continue;
      try_trigger(trigger, by_player ? kFewestTurns - 1 : kFewestTurns,
                  by_player ? kTurningShare / 2 : kTurningShare);
    }
    const bool bounces = !turns_.empty();
    if (!try_edges() && bounces) wall_unseen_edges();
    for (const int side : {-1, 1}) try_place(side);
    return turns_;
  }

 private:
  [[nodiscard]] bool is_lone() const { return evidence_.profile().bounds.most == 1; }

  // A shot that ends at a touch only seems to bounce where a tracker takes the next one for it.
  [[nodiscard]] bool is_fatal(const std::vector<Condition>& touch) const {
    const RowSet met = evidence_.where(touch, left_);
    return evidence_.occasions(met & vanishing_) > evidence_.occasions(met & turning_);
  }

  // A ball has not been seen behind the bricks, but a wall is likelier there than a way out.
  void wall_unseen_edges() {
    for (const int side : {-1, 1}) {
      const Condition heading = beyond({FactKind::kHeading, axis_}, side, side);
      const RowSet going = evidence_.where({heading}, gait_.moving);
      const Fact room{FactKind::kRoom, axis_};
      if (is_lone() && evidence_.occasions(going) >= kFewestTurns &&
          quantile(evidence_.values(room, going), 0) > kEdgeZone + 2 * gait_.speed &&
          evidence_.occasions(going & vanishing_) < evidence_.occasions(going & turning_))
        turns_.push_back({{at_most(room, gait_.speed - 1), heading}});
    }
  }

  // A few strays may have made its area larger than the room that it keeps to.
  void try_place(int side) {
    if (evidence_.profile().formation != 0) return;
    const Fact position{FactKind::kPosition, axis_};
    const Condition heading = beyond({FactKind::kHeading, axis_}, side, side);
    const RowSet reversing =
        evidence_.where({heading}, turning_ & left_).where([&](std::size_t row) {
          return gait_.next[row] * side < 0;
        });
    if (evidence_.occasions(reversing) < kFewestHabitualTurns) return;
    const int place = quantile(evidence_.values(position, reversing), 0.5);
    const std::vector<Condition> trigger = {beyond(position, place, side), heading};
    if (evidence_.share(turning_, evidence_.where(trigger, left_)) >= kHabitualShare)
      try_trigger(trigger, kFewestHabitualTurns, kTurningShare);
  }

  bool try_edges() {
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
    return try_trigger(trigger, kFewestTurns - 1, kTurningShare);
  }

  bool try_trigger(const std::vector<Condition>& trigger, int fewest, double over_chance) {
    // An entity that vanishes first shows neither way.
    const RowSet met = evidence_.where(trigger, left_ - vanishing_);
    const int turned = evidence_.occasions(met & turning_);
    // Occasions speak for a lone ball, whose misses last longer than its hits; rows for a crowd.
    const bool is_brief = evidence_.share(met, gait_.rows) < kSeldom;
    const double by_occasion =
        is_lone() && is_brief ? 1.0 * turned / std::max(1, evidence_.occasions(met)) : 0;
    const double share = std::max(evidence_.share(turning_, met), by_occasion);
    if (!is_lone()) fewest = std::max(fewest, lives_ / kLivesPerSlip);
    const double anyway = evidence_.share(turning_, gait_.rows);
    if (turned < std::max<double>(fewest, kTurnsOfFickle * anyway) ||
        share < anyway + over_chance * (1 - anyway))
      return false;
    turns_.push_back({trigger, sidestep(evidence_, gait_, met & turning_, across(axis_))});
    left_ -= met;
    return true;
  }

  const Evidence& evidence_;
  const Gait& gait_;
  Axis axis_;
  RowSet turning_;
  RowSet vanishing_;
  RowSet left_;  // not yet explained
  int lives_;
  std::vector<Turn> turns_;
};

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

}  // namespace ludovec::rules
