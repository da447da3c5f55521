// Finds how a new entity sets off.
#include <algorithm>
#include <map>

#include "rules/mechanics.h"

namespace ludovec::rules {
namespace {

// A new entity's first velocity is the median of this many.
constexpr int kLaunchSteps = 5;
constexpr double kLaunchShare = 0.1;
constexpr double kAimedShare = 0.85;
constexpr int kFewestAimed = 10;
constexpr int kBriefLife = 16;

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

// Among long lives, the brief ones are scraps of track, or a score that shows in their colour.
RowSet true_starts(const Evidence& evidence) {
  const FactTable& table = evidence.table();
  RowSet newborn = evidence.newborn();
  if (table.weight(table.rows) < 2 * kBriefLife * table.weight(newborn)) return newborn;
  return newborn.where([&](std::size_t row) {
    return !evidence.follow(row, kBriefLife, [](Point) { return true; });
  });
}

class LaunchFinder {
 public:
  LaunchFinder(const Evidence& evidence, const Gait& gait, Axis axis)
      : evidence_(evidence),
        gait_(gait),
        axis_(axis),
        newborn_(true_starts(evidence) & gait.rows),
        firsts_(first_velocities(evidence, gait, newborn_, axis)) {}

  [[nodiscard]] std::vector<Rule> run() const {
    if (evidence_.share(going(-1) | going(1), newborn_) < 3 * kLaunchShare) return {};
    const Rule plain = by_chance(newborn_);
    if (plain.outcomes.size() == 1) return {plain};
    if (const std::optional<Effect> aim = aimed()) return {launch({}, *aim)};
    const std::vector<Rule> entries = inwards();
    return entries.empty() ? std::vector{plain} : entries;
  }

 private:
  [[nodiscard]] RowSet going(int way) const {
    return newborn_.where([&](std::size_t row) { return sign(firsts_[row]) == way; });
  }

  [[nodiscard]] Effect usual_move(const RowSet& rows) const {
    std::vector<int> velocities;
    rows.for_each([&](std::size_t row) { velocities.push_back(firsts_[row]); });
    return {.amount = quantile(velocities, 0.5)};
  }

  [[nodiscard]] Rule launch(std::vector<Condition> conditions, const Effect& effect) const {
    conditions.insert(conditions.begin(), at_most({FactKind::kAge}, 0));
    return motion_rule(evidence_.cls(), axis_, std::move(conditions), effect);
  }

  [[nodiscard]] Rule by_chance(const RowSet& rows) const {
    Rule rule = launch({}, {});
    rule.outcomes.clear();
    for (const int way : {-1, 0, 1}) {
      const double share = evidence_.share(going(way), rows);
      // Lives that seem to start at rest are mostly tracks that broke, unless they are common.
      if (share >= (way == 0 ? 3 : 1) * kLaunchShare)
        rule.outcomes.push_back({usual_move(going(way) & rows), static_cast<float>(share)});
    }
    std::ranges::stable_sort(rule.outcomes, std::greater(), &Outcome::chance);
    return rule;
  }

  // A shot that goes either way may go the way that the player faces or steers.
  [[nodiscard]] std::optional<Effect> aimed() const {
    for (const FactKind kind : {FactKind::kOtherHeading, FactKind::kStick}) {
      for (const Fact& aim : evidence_.facts(kind, axis_)) {
        const auto way = evidence_.column(aim);
        const RowSet right =
            newborn_.where([&](std::size_t row) { return way[row] == sign(firsts_[row]); });
        if (evidence_.share(right, newborn_) >= kAimedShare &&
            evidence_.occasions(right) >= kFewestAimed)
          return Effect{aim, static_cast<float>(gait_.speed)};
      }
    }
    return std::nullopt;
  }

  // What comes in at either side heads for the other.
  [[nodiscard]] std::vector<Rule> inwards() const {
    const Fact position{FactKind::kPosition, axis_};
    const std::vector<int> places = evidence_.values(position, gait_.rows);
    const auto [low, high] = std::ranges::minmax(places);
    if (high - low < 4 * kEdgeZone) return {};
    const int reach = (high - low) / 4;
    std::vector<Rule> rules;
    RowSet elsewhere = newborn_;
    for (const int way : {1, -1}) {
      const Condition at_side = beyond(position, way > 0 ? low + reach : high - reach, -way);
      const RowSet entering = evidence_.where({at_side}, newborn_);
      if (evidence_.share(going(way), entering - going(0)) < kAimedShare ||
          2 * evidence_.share(going(0), entering) > 1)
        return {};
      rules.push_back(launch({at_side}, usual_move(entering & going(way))));
      elsewhere -= entering;
    }
    if (evidence_.share(elsewhere, newborn_) >= kLaunchShare) {
      rules.push_back(by_chance(elsewhere));
    } else {
      rules.back().conditions.pop_back();
    }
    return rules;
  }

  const Evidence& evidence_;
  const Gait& gait_;
  Axis axis_;
  RowSet newborn_;
  std::vector<int> firsts_;  // the velocity with which each of those sets off
};

}  // namespace

std::vector<Rule> find_launch(const Evidence& evidence, const Gait& gait, Axis axis) {
  return LaunchFinder(evidence, gait, axis).run();
}

}  // namespace ludovec::rules
