// Puts together the plain account of how a class moves along one axis.
#include <algorithm>
#include <cmath>

#include "rules/facts.h"
#include "rules/mechanics.h"

namespace ludovec::rules {
namespace {

constexpr double kChasingShare = 0.7;
constexpr int kFewestOccasions = 8;
// A class that moves in a smaller share of its steps than this stands still, bar its other rules.
constexpr double kRestless = 0.1;
// A wanderer also stops and starts if it spends this share of its time in long rests.
constexpr int kLongRest = 3;
constexpr double kIdleShare = 0.1;
// Rarer stops than one in this many frames are the whole game pausing.
constexpr int kFramesPerStop = 100;
// A wanderer turns at least once in this many lives.
constexpr int kLivesPerWhim = 4;
constexpr double kRidingShare = 0.8;
constexpr double kAlwaysThere = 0.8;
constexpr int kFewestLeaps = 3;
// One that stops and starts has a course if it sets off the way it came this often.
constexpr double kKeptCourse = 0.75;

// Many games stand still while the player dies, which is no part of how their classes move.
Gait gait_in_play(const Evidence& evidence, Axis axis) {
  Gait gait = measure_gait(evidence, axis);
  const RowSet lulls = evidence.lulls() & gait.rows;
  const bool stops =
      evidence.table().weight(lulls) > 0 &&
      2 * evidence.share(gait.moving, lulls) < evidence.share(gait.moving, gait.rows - lulls);
  return stops ? measure_gait(evidence, axis, gait.rows - lulls) : gait;
}

class MotionMechanics {
 public:
  MotionMechanics(const Evidence& evidence, Axis axis)
      : evidence_(evidence),
        table_(evidence.table()),
        axis_(axis),
        gait_(gait_in_play(evidence, axis)) {}

  std::vector<Rule> run() {
    if (table_.weight(gait_.moving) == 0) return {};
    if (evidence_.profile().player && obey_buttons()) return rules_;
    const bool rests = gait_.pause == 0 && evidence_.share(gait_.moving, gait_.rows) < kRestless;
    if (evidence_.profile().player || step_aside() || rests) {
      add({}, {});
    } else if (!ride() && !chase()) {
      travel();
    }
    return rules_;
  }

 private:
  [[nodiscard]] Fact own(FactKind kind) const { return {kind, axis_}; }

  void add(std::vector<Condition> conditions, const Effect& effect) {
    rules_.push_back(motion_rule(table_.cls, axis_, std::move(conditions), effect));
  }

  void add_all(const std::vector<Rule>& rules) {
    rules_.insert(rules_.end(), rules.begin(), rules.end());
  }

  // A class that moves in steps does everything when a step is due.
  static std::vector<Condition> when_due(std::vector<Condition> conditions, const Gait& gait,
                                         Axis axis) {
    if (gait.pause > 0) conditions.push_back(at_least({FactKind::kRest, axis}, gait.pause));
    return conditions;
  }

  [[nodiscard]] RowSet right_rows(const Effect& effect) const {
    return evidence_.moved_as(effect, gait_.next, gait_.rows);
  }

  bool obey_buttons() {
    if (axis_ == Axis::kY) rules_ = find_jumping(evidence_, gait_);
    if (rules_.empty()) rules_ = find_steering(evidence_, gait_, axis_);
    return !rules_.empty();
  }

  bool step_aside() {
    const Axis other = across(axis_);
    const Gait other_gait = gait_in_play(evidence_, other);
    if (table_.weight(other_gait.moving) <= table_.weight(gait_.moving)) return false;
    for (const Turn& turn : find_turns(evidence_, other_gait, other)) {
      if (turn.sidestep != 0)
        add(when_due(turn.trigger, other_gait, other), {.amount = turn.sidestep});
    }
    return !rules_.empty();
  }

  bool ride() {
    for (const FactKind kind : {FactKind::kScroll, FactKind::kOtherNext}) {
      for (const Fact& carrier : evidence_.facts(kind, axis_)) {
        if (kind == FactKind::kOtherNext && carrier.other != evidence_.study().player) continue;
        const Effect effect{carrier, 1};
        const RowSet right = right_rows(effect);
        if (std::min(evidence_.share(right, gait_.moving), evidence_.share(right, gait_.rows)) <
            kRidingShare)
          continue;
        add({}, effect);
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] int coming_travel(std::size_t row) const {
    return evidence_.travel(row, 3 * (gait_.pause + 1), axis_);
  }

  // How surely the class makes for `other` when that lies well to one side: the lesser of the two
  // sides' shares, as one that always moves right must not pass for chasing what lies there.
  [[nodiscard]] double eagerness(int other) const {
    const Fact offset{FactKind::kOffset, axis_, 0, other};
    const int usual = quantile(
        evidence_.values(offset, evidence_.where({at_most(offset, kFar)}, gait_.moving)), 0.5);
    const int size = quantile(evidence_.values(own(FactKind::kSize), gait_.moving), 0.5);
    const int aim = std::clamp(usual, -size, size);
    // A paddle that is quick enough is never far from its quarry, though it ranges widely.
    const Box area = evidence_.profile().bounds.area;
    const bool on_a_rail = length(area, across(axis_)) <= size && length(area, axis_) > 4 * size;
    const RowSet level = evidence_.where({{offset, aim - size, aim + size}}, gait_.moving);
    if (const double share =
            evidence_.share(level, evidence_.where({at_most(offset, kFar)}, gait_.moving));
        on_a_rail && share > kChasingShare)
      return share;
    double least = 1;
    for (const int way : {-1, 1}) {
      const RowSet aside =
          evidence_.where({beyond(offset, aim + way * gait_.speed, way)}, gait_.moving);
      const RowSet towards =
          aside.where([&](std::size_t row) { return coming_travel(row) * way > 0; });
      least = std::min(least, evidence_.occasions(towards) < kFewestOccasions
                                  ? 0
                                  : evidence_.share(towards, aside));
    }
    return least;
  }

  bool chase() {
    if (evidence_.profile().formation != 0 ||
        evidence_.occasions(reversals(gait_.moving)) < 2 * kFewestOccasions)
      return false;
    std::optional<Fact> quarry;
    double best = kChasingShare;
    for (const Fact& side : evidence_.facts(FactKind::kSide, axis_)) {
      const ClassSurvey& other = evidence_.study().survey.classes[side.other];
      const bool roams = 2 * other.moves > other.rows || side.other == evidence_.study().player;
      const double share = roams && side.other != table_.cls ? eagerness(side.other) : 0;
      if (share > best) std::tie(quarry, best) = std::pair(side, share);
    }
    if (!quarry) return false;
    std::vector<Condition> conditions;
    const Survey& survey = evidence_.study().survey;
    if (static_cast<double>(survey.classes[quarry->other].frames) <
        kAlwaysThere * static_cast<double>(survey.frames))
      conditions.push_back(at_least({FactKind::kCount, {}, 0, quarry->other}, 1));
    add(when_due(conditions, gait_, axis_),
        {*quarry, static_cast<float>(std::round(mean_speed(evidence_, gait_, gait_.moving)))});
    if (!rules_.back().conditions.empty()) add({}, {});
    return true;
  }

  // Its last move again, or the reverse. A class that is put back now and then must not go on in
  // such leaps.
  [[nodiscard]] Effect step(int way) const {
    const RowSet leaps = gait_.moving.where(
        [&](std::size_t row) { return std::abs(gait_.next[row]) > kLeapOverSpeed * gait_.speed; });
    if (gait_.pause > 0 && evidence_.occasions(leaps) >= kFewestLeaps)
      return {own(FactKind::kHeading), static_cast<float>(way * gait_.speed)};
    return {own(FactKind::kLastMove), static_cast<float>(way)};
  }

  void travel() {
    add_all(find_wraps(evidence_, gait_, axis_));
    add_all(find_launch(evidence_, gait_, axis_));
    RowSet free = gait_.rows;
    const std::vector<Turn> turns = find_turns(evidence_, gait_, axis_);
    for (const Turn& turn : turns) {
      add(when_due(turn.trigger, gait_, axis_), step(-1));
      free -= evidence_.where(turn.trigger, free);
    }
    if (gait_.pause > 0) {
      add(when_due({}, gait_, axis_), step(1));
      wander(free & gait_.moving);
      add({}, {});
      return;
    }
    const RowSet resting = evidence_.where({at_least(own(FactKind::kRest), kLongRest)}, free);
    const bool idles = evidence_.share(resting, free) > kIdleShare;
    const bool restarts =
        evidence_.occasions(resting & gait_.moving) >=
            std::max<std::int64_t>(
                kFewestOccasions,
                evidence_.study().survey.classes[table_.cls].frames / kFramesPerStop) &&
        evidence_.profile().formation == 0;
    if (idles && restarts) {
      stop_and_start(free);
      return;
    }
    const Effect kept = keeping_on(evidence_, gait_, axis_, free - resting);
    const bool by_rhythm = kept.source.kind == FactKind::kRhythm && turns.empty() &&
                           evidence_.share(right_rows(kept), free) > kRidingShare;
    add({}, {own(by_rhythm ? FactKind::kRhythm : FactKind::kStride), 1});
    if (!by_rhythm) wander(free);
  }

  [[nodiscard]] RowSet reversals(const RowSet& rows) const {
    const auto heading = evidence_.column(own(FactKind::kHeading));
    return rows.where([&](std::size_t row) { return gait_.next[row] * heading[row] < 0; });
  }

  // Lets the last rule also turn at random, where turns without a cause are the greater part.
  // Jitter is left out: a real turn comes after a run, and is kept up.
  void wander(const RowSet& free) {
    const RowSet real =
        evidence_.where({at_least(own(FactKind::kRun), 2)}, reversals(gait_.rows))
            .where([&](std::size_t row) {
              const int speed = std::abs(gait_.next[row]);
              return coming_travel(row) * sign(gait_.next[row]) > speed && speed <= 3 * gait_.speed;
            });
    const int lives = evidence_.occasions(evidence_.newborn());
    if (evidence_.occasions(real & free) < std::max(kFewestOccasions, lives / kLivesPerWhim) ||
        evidence_.share(free, real) < kChasingShare)
      return;
    const auto chance = static_cast<float>(evidence_.share(real, free));
    std::vector<Outcome>& outcomes = rules_.back().outcomes;
    outcomes.front().chance = 1 - chance;
    outcomes.emplace_back().effect = step(-1);
    outcomes.back().chance = chance;
  }

  void add_by_chance(std::vector<Condition> conditions, const RowSet& rows,
                     std::span<const Effect> effects, std::span<const RowSet> cases) {
    add(std::move(conditions), {});
    std::vector<Outcome>& outcomes = rules_.back().outcomes;
    outcomes.resize(effects.size());
    for (std::size_t i = 0; i < effects.size(); ++i) {
      outcomes[i].effect = effects[i];
      outcomes[i].chance = static_cast<float>(evidence_.share(cases[i], rows));
    }
    std::ranges::stable_sort(outcomes, std::greater(), &Outcome::chance);
    while (outcomes.size() > 1 && outcomes.back().chance == 0) outcomes.pop_back();
  }

  // What a player looks like in a clip without inputs.
  void stop_and_start(const RowSet& free) {
    const Condition still = at_most(own(FactKind::kSpeed), 0);
    const RowSet standing = evidence_.where({still}, free);
    const RowSet onwards = gait_.moving.where([&](std::size_t row) { return gait_.next[row] > 0; });
    const RowSet stays = gait_.rows - gait_.moving;
    std::array<Effect, 3> effects;
    effects[1].amount = gait_.speed;
    effects[2].amount = -gait_.speed;
    const RowSet back = reversals(gait_.moving);
    const Condition unmoved = {own(FactKind::kHeading), 0, 0};
    const RowSet fresh = evidence_.where({unmoved}, standing);
    const RowSet restarts = (standing - fresh) & gait_.moving;
    const bool has_course = evidence_.occasions(restarts) >= kFewestOccasions &&
                            evidence_.share(back, restarts) < 1 - kKeptCourse;
    add_by_chance({has_course ? unmoved : still}, standing, effects,
                  std::array{stays, onwards, gait_.moving - onwards});
    if (has_course) {
      const auto speed = static_cast<float>(gait_.speed);
      effects[1] = Effect{own(FactKind::kHeading), speed};
      effects[2] = Effect{own(FactKind::kHeading), -speed};
      add_by_chance({still}, standing - fresh, effects,
                    std::array{stays, gait_.moving - back, back});
    }
    effects[1] = Effect{own(FactKind::kVelocity), 1};
    effects[2] = Effect{own(FactKind::kVelocity), -1};
    add_by_chance({}, free - standing, effects, std::array{stays, gait_.moving - back, back});
  }

  const Evidence& evidence_;
  const FactTable& table_;
  Axis axis_;
  Gait gait_;
  std::vector<Rule> rules_;
};

}  // namespace

std::vector<Rule> motion_mechanics(const Evidence& evidence, Axis axis) {
  return MotionMechanics(evidence, axis).run();
}

}  // namespace ludovec::rules
