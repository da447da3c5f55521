// Finds how the buttons move the player along one axis, and what knocks it back.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "rules/mechanics.h"

namespace ludovec::rules {
namespace {

// A button steers if, while it is held, this share of the moves goes one way, and there are moves.
constexpr double kSteeredShare = 0.75;
constexpr double kSteeredMoving = 0.1;
// Moves that way must be this many times as common as without the button. Falling is not steered.
constexpr double kSteeredOverIdle = 1.5;
// A player that heeds the buttons only now and then is judged by where it sets off to.
constexpr int kRestBeforeSetOff = 1;
constexpr int kSetOffSteps = 8;
constexpr int kFewestSetOffs = 4;
// A knock carries the player at full speed for this many steps or more, and follows this share of
// the hits, which is this many times as often as such a move comes anyway.
constexpr int kShortestKnock = 4;
constexpr int kLongestKnock = 16;
constexpr double kKnockedShare = 0.4;
constexpr double kKnockedOverChance = 3;
constexpr int kFewestKnocks = 5;

struct Control {
  Fact button;
  int way = 0;
  double speed = 0;
  double share = 0;
};

// A slow speed that lies between two whole ones is those two in turn.
Effect steady_move(int way, double speed) {
  constexpr double kNearlyWhole = 0.3;
  constexpr int kSlow = 3;
  Effect move;
  if (speed > kSlow || std::abs(speed - std::round(speed)) <= kNearlyWhole) {
    move.amount = way * static_cast<int>(std::lround(speed));
    return move;
  }
  move.source = {FactKind::kAgePhase, {}, 2};
  move.factor = static_cast<float>(way);
  move.amount = way * static_cast<int>(speed);
  return move;
}

class Steering {
 public:
  Steering(const Evidence& evidence, const Gait& gait, Axis axis)
      : evidence_(evidence), gait_(gait), axis_(axis) {}

  [[nodiscard]] std::vector<Rule> run() const {
    std::vector<Control> controls = held_controls();
    const bool is_direct = controls.size() == 2;
    if (!is_direct) {
      for (const Control& control : set_off_controls()) {
        if (std::ranges::count(controls, control.button, &Control::button) == 0)
          controls.push_back(control);
      }
    }
    if (controls.empty()) return {};
    add_opposites(controls);
    std::vector<Rule> rules = knocks(controls);
    RowSet idle = gait_.rows;
    for (const Control& control : controls) {
      rules.push_back(move_by(control.way, control.speed, at_least(control.button, 1)));
      idle -= evidence_.where(rules.back().conditions, idle);
    }
    // Some players go on moving until they are steered elsewhere.
    const bool coasts = is_direct && evidence_.share(gait_.moving, idle) > kSteeredShare;
    rules.push_back(motion_rule(evidence_.cls(), axis_, {},
                                coasts ? keeping_on(evidence_, gait_, axis_, idle) : Effect()));
    return rules;
  }

 private:
  [[nodiscard]] Rule move_by(int way, double speed, const Condition& condition) const {
    Effect move = steady_move(way, speed);
    if (move.factor != 0) {
      // Either of the two distances may come first.
      const Effect other = {move.source, -move.factor, move.amount + way};
      const RowSet held = evidence_.where({condition}, gait_.rows);
      const auto fit = [&](const Effect& effect) {
        return evidence_.table().weight(evidence_.moved_as(effect, gait_.next, held));
      };
      if (fit(other) > fit(move)) move = other;
    }
    return motion_rule(evidence_.cls(), axis_, {condition}, move);
  }

  [[nodiscard]] RowSet going(int way) const {
    return gait_.moving.where([&](std::size_t row) { return gait_.next[row] * way > 0; });
  }

  // One button for each way is enough; any other only happened to be held along with it.
  [[nodiscard]] std::optional<Control> held_control(int way) const {
    const RowSet that_way = going(way);
    std::optional<Control> best;
    for (const Fact& button : evidence_.facts(FactKind::kButton)) {
      // The first step of a press may still show the move before it.
      const RowSet held = evidence_.where(
          {at_least({FactKind::kHeldFor, {}, 0, kNoClass, button.button}, 2)}, gait_.rows);
      const double share = evidence_.share(that_way, held & gait_.moving);
      const double anyway = evidence_.share(that_way, gait_.rows - held);
      if (share < (best ? best->share : kSteeredShare) ||
          evidence_.share(that_way, held) < std::max(kSteeredMoving, kSteeredOverIdle * anyway))
        continue;
      best = {button, way, mean_speed(evidence_, gait_, that_way & held), share};
    }
    return best;
  }

  [[nodiscard]] std::vector<Control> held_controls() const {
    std::vector<Control> controls;
    for (const int way : {-1, 1}) {
      if (const auto control = held_control(way)) controls.push_back(*control);
    }
    std::ranges::stable_sort(controls, std::greater(), &Control::share);
    // Speeds that are less than a pixel apart are one speed, measured twice.
    if (controls.size() == 2 && std::abs(controls[0].speed - controls[1].speed) < 1)
      controls[0].speed = controls[1].speed = std::midpoint(controls[0].speed, controls[1].speed);
    return controls;
  }

  // As in a game of hops, or of turns.
  [[nodiscard]] std::vector<Control> set_off_controls() const {
    const RowSet starts =
        evidence_.where({at_least({FactKind::kRest, axis_}, kRestBeforeSetOff)}, gait_.moving);
    std::vector<Control> controls;
    for (const Fact& button : evidence_.facts(FactKind::kButton)) {
      Fact earlier = button;
      earlier.steps = 1;
      const RowSet held = evidence_.where({at_least(button, 1), at_least(earlier, 1)}, starts);
      for (const int way : {-1, 1}) {
        const RowSet that_way = starts.where([&](std::size_t row) {
          return way * evidence_.travel(row, kSetOffSteps, axis_) > gait_.speed;
        });
        const double share = evidence_.share(that_way, held);
        if (share >= kSteeredShare && evidence_.occasions(that_way & held) >= kFewestSetOffs &&
            share >= kSteeredOverIdle * evidence_.share(that_way, starts - held))
          controls.push_back({button, way, 1.0 * gait_.speed, share});
      }
    }
    return controls;
  }

  // Where walls hide what one way of the stick does, it is taken to undo the other.
  void add_opposites(std::vector<Control>& controls) const {
    for (Control control : std::vector(controls)) {
      const auto* const found = std::ranges::find(kStickButtons, control.button.button);
      if (found == kStickButtons.end()) continue;
      control.button.button = kStickButtons.at((found - kStickButtons.begin()) ^ 1);
      control.way = -control.way;
      const RowSet seen = evidence_.where({at_least(control.button, 1)}, going(control.way));
      if (std::ranges::count(controls, control.button, &Control::button) == 0 &&
          evidence_.occasions(seen) > 0)
        controls.push_back(control);
    }
  }

  // How far the player goes that way without a break.
  [[nodiscard]] int carried(std::size_t row, int way) const {
    int distance = 0;
    int steps = 0;
    evidence_.follow(row, kLongestKnock, [&](Point move) {
      const int on = way * along(move, axis_);
      distance += std::max(on, 0);
      return ++steps == 1 || on > 0;
    });
    return distance;
  }

  // Rules have no memory of a hit, so the whole knock is one move.
  [[nodiscard]] std::vector<Rule> knocks(const std::vector<Control>& controls) const {
    std::vector<Rule> rules;
    for (const Control& control : controls) {
      const int way = -control.way;
      const RowSet against = evidence_.where({at_least(control.button, 1)}, gait_.moving);
      const RowSet knocked = against.where(
          [&](std::size_t row) { return carried(row, way) >= kShortestKnock * gait_.speed; });
      const RowSet arriving =
          evidence_.where({beyond({FactKind::kVelocity, axis_}, -way, -way)}, against);
      for (const Fact& gap : evidence_.facts(FactKind::kGapAhead)) {
        const RowSet hit = evidence_.where({at_most(gap, -1)}, arriving);
        const double anyway = evidence_.share(knocked, arriving - hit);
        if (gap.other == evidence_.cls() || !evidence_.is_mobile(gap.other) ||
            evidence_.is_shot(gap.other) || evidence_.occasions(hit & knocked) < kFewestKnocks ||
            evidence_.share(knocked, hit) < std::max(kKnockedShare, kKnockedOverChance * anyway))
          continue;
        std::vector<int> distances;
        (hit & knocked).for_each([&](std::size_t row) { distances.push_back(carried(row, way)); });
        rules.push_back(move_by(way, quantile(distances, 0.5), at_most(gap, -1)));
      }
    }
    return rules;
  }

  const Evidence& evidence_;
  const Gait& gait_;
  Axis axis_;
};

}  // namespace

std::vector<Rule> find_steering(const Evidence& evidence, const Gait& gait, Axis axis) {
  return Steering(evidence, gait, axis).run();
}

}  // namespace ludovec::rules
