// Finds the player's jump: the button, the pull of gravity, and the floors that it lands on.
#include <algorithm>
#include <cmath>
#include <map>

#include "rules/mechanics.h"

namespace ludovec::rules {
namespace {

constexpr int kLongestFlight = 64;
constexpr int kLowestJump = 6;
constexpr int kFewestJumps = 5;
// The share of the rises under a button that must come down again at once, and the share of all
// such arcs that begin under that button.
constexpr double kArcShare = 0.6;
constexpr double kJumpButtonShare = 0.7;
// A floor is a height at which the player does this share of its walking.
constexpr double kFloorShare = 0.03;
constexpr std::size_t kMostFloors = 4;
constexpr int kFloorSlack = 1;
// The player has walked nearly to the ends of a floor that runs all the way.
constexpr double kWholeFloor = 0.8;

constexpr Axis kUpright = Axis::kY;

struct Arc {
  int height = 0;
  int rise = 0;    // steps to the top
  int flight = 0;  // steps until it is half way down again; 0 if it lingers
};

Arc arc_after(const Evidence& evidence, std::size_t row) {
  Arc arc;
  int height = 0;
  int steps = 0;
  evidence.follow(row, kLongestFlight, [&](Point move) {
    ++steps;
    height -= move.y;
    if (height > arc.height) arc = {height, steps};
    if (2 * height <= arc.height) arc.flight = steps;
    return arc.flight == 0 && steps <= 3 * arc.rise;
  });
  return arc;
}

// The y velocity grows by `gain` in every `period` steps.
struct Gravity {
  int gain = 1;
  int period = 1;

  [[nodiscard]] int height_from(int speed) const {
    int height = 0;
    for (; speed > 0; speed -= gain) height += speed * period;
    return height;
  }
};

class JumpFinder {
 public:
  JumpFinder(const Evidence& evidence, const Gait& gait) : evidence_(evidence), gait_(gait) {}

  std::vector<Rule> run() {
    const RowSet rises =
        evidence_.where({at_least(own(FactKind::kRest), 2)}, gait_.moving)
            .where([&](std::size_t row) {
              return gait_.next[row] < 0 && arc_after(evidence_, row).height >= kLowestJump;
            });
    const RowSet arcs =
        rises.where([&](std::size_t row) { return arc_after(evidence_, row).flight > 0; });
    if (evidence_.occasions(arcs) < kFewestJumps || !falls_unbidden()) return {};
    std::optional<Fact> jump;
    double best = kJumpButtonShare;
    for (const Fact& button : evidence_.facts(FactKind::kButton)) {
      const RowSet held = evidence_.where({at_least(button, 1)}, rises);
      const double share = evidence_.share(held, arcs);
      if (share > best && evidence_.share(arcs, held) >= kArcShare)
        std::tie(jump, best) = std::pair(button, share);
    }
    if (jump) write_rules(*jump, evidence_.where({at_least(*jump, 1)}, arcs));
    return rules_;
  }

 private:
  static Fact own(FactKind kind, int steps = 0) { return {kind, kUpright, steps}; }

  void add(std::vector<Condition> conditions, const Effect& effect) {
    rules_.push_back(motion_rule(evidence_.cls(), kUpright, std::move(conditions), effect));
  }

  // A player that is steered up and down also draws arcs, but needs a button to come down.
  [[nodiscard]] bool falls_unbidden() const {
    const RowSet falling = gait_.moving.where([&](std::size_t row) { return gait_.next[row] > 0; });
    return std::ranges::none_of(evidence_.facts(FactKind::kButton), [&](const Fact& button) {
      const RowSet held = evidence_.where({at_least(button, 1)}, gait_.rows);
      return evidence_.share(falling, held) > 3 * evidence_.share(falling, gait_.rows - held) &&
             evidence_.share(falling, held) > 3 * evidence_.share(gait_.moving - falling, held);
    });
  }

  void write_rules(const Fact& button, const RowSet& jumps) {
    std::vector<int> heights;
    std::vector<int> flights;
    jumps.for_each([&](std::size_t row) {
      const Arc arc = arc_after(evidence_, row);
      heights.push_back(arc.height);
      flights.push_back(arc.flight);
    });
    const int height = quantile(heights, 0.5);
    // A parabola is half way down after 1 + sqrt(1/2) times its rise.
    const double rise = quantile(flights, 0.5) / (1 + std::sqrt(0.5));
    const double pull = 2 * height / (rise * rise);
    const Gravity gravity = {std::max(1, static_cast<int>(std::lround(pull))),
                             std::max(1, static_cast<int>(std::lround(1 / pull)))};
    int speed = 1;
    while (gravity.height_from(speed) + gravity.height_from(speed + 1) < 2 * height) ++speed;
    const int fastest =
        std::max(speed, quantile(evidence_.values(own(FactKind::kVelocity), gait_.moving), 0.95));

    // It must have rested for longer than it hangs at the top of a jump.
    add({at_least(button, 1), at_least(own(FactKind::kRest), gravity.period + 1)},
        {.amount = -speed});
    add_floors(fastest + gravity.gain);
    std::vector<Condition> pulled = {at_most(own(FactKind::kVelocity), fastest - 1)};
    if (gravity.period > 1) pulled.push_back(at_most({FactKind::kAgePhase, {}, gravity.period}, 0));
    add(pulled, {own(FactKind::kVelocity), 1, gravity.gain});
    add({}, {own(FactKind::kVelocity), 1});
  }

  // The heights at which the player walks, from the top down.
  [[nodiscard]] std::vector<int> floor_heights(const RowSet& walking) const {
    std::map<int, int> counts;
    const std::vector<int> all = evidence_.values(own(FactKind::kPosition), walking);
    for (const int y : all) ++counts[y];
    std::vector<int> floors;
    while (!counts.empty() && floors.size() < kMostFloors) {
      const auto [y, count] =
          *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
      if (count < kFloorShare * static_cast<double>(all.size())) break;
      floors.push_back(y);
      counts.erase(counts.lower_bound(y - kLowestJump), counts.upper_bound(y + kLowestJump));
    }
    std::ranges::sort(floors);
    return floors;
  }

  // A floor catches the player from as far above as it can fall in a step.
  void add_floors(int reach) {
    const Fact x{FactKind::kPosition, Axis::kX};
    const Fact y = own(FactKind::kPosition);
    const RowSet walking = evidence_.where(
        {at_least(own(FactKind::kRest), 2), at_least({FactKind::kSpeed, Axis::kX}, 1)},
        gait_.rows - gait_.moving);
    const std::vector<int> floors = floor_heights(walking);
    const Box area = evidence_.profile().bounds.area;
    for (const int floor : floors) {
      const std::vector<int> places = evidence_.values(
          x, evidence_.where({{y, floor - kFloorSlack, floor + kFloorSlack}}, walking));
      const auto [left, right] = std::ranges::minmax(places);
      std::vector<Condition> conditions = {at_least(own(FactKind::kVelocity), 0),
                                           {y, floor - reach + 1, floor + kFloorSlack}};
      if (floor != floors.back() && right - left < kWholeFloor * area.w)
        conditions.push_back({x, left, right});
      add(conditions, {y, -1, floor});
    }
  }

  const Evidence& evidence_;
  const Gait& gait_;
  std::vector<Rule> rules_;
};

}  // namespace

std::vector<Rule> find_jumping(const Evidence& evidence, const Gait& gait) {
  return JumpFinder(evidence, gait).run();
}

}  // namespace ludovec::rules
