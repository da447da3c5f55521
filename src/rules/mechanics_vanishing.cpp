// Finds the plain causes of vanishing.
#include <algorithm>

#include "rules/facts.h"
#include "rules/mechanics.h"

namespace ludovec::rules {
namespace {

// A short life spends at most this share of its steps on exploding.
constexpr int kLifePerDying = 10;
// The share of the lives that meet a cause which it must end, and how many times as many as end
// anyway. For a class whose lives are short, a margin above those is enough.
struct Proof {
  double share;
  double over_chance;
  bool certain;  // Otherwise the rule has a chance in each step of the contact.
};
constexpr Proof kDeadly = {0.5, 3, true};
constexpr Proof kSureExit = {0.75, 3, true};
constexpr Proof kShotDown = {0.15, 1.3, true};
constexpr Proof kHarmful = {0.15, 3, false};
constexpr Proof kWornDown = {0.05, 4, false};
constexpr double kMargin = 0.15;
constexpr double kMostly = 0.5;
constexpr int kFewestEndings = 3;
constexpr int kRailWidth = 16;
constexpr double kNearlyAlways = 0.85;
// Ages count as one lifetime within this many steps.
constexpr int kLifeSpread = 2;
constexpr double kTimedShare = 0.25;
// A class goes a way if it heads there for this share of its time.
constexpr double kUsualHeading = 0.1;

struct Side {
  Axis axis;
  int way;

  [[nodiscard]] Fact position() const { return {FactKind::kPosition, axis}; }
  [[nodiscard]] Condition heading() const { return beyond({FactKind::kHeading, axis}, way, way); }
  [[nodiscard]] std::vector<Condition> past(int edge) const {
    return {beyond(position(), edge, way), heading()};
  }
};

class VanishMechanics {
 public:
  explicit VanishMechanics(const Evidence& evidence)
      : evidence_(evidence),
        table_(evidence.table()),
        left_(table_.rows),
        ending_(evidence.ending_within(1)) {}

  std::vector<Rule> run() {
    // A paddle that is nearly always there does not leave, though a tracker may lose it against a
    // wall.
    const Survey& survey = evidence_.study().survey;
    const ClassBounds& bounds = evidence_.profile().bounds;
    const bool stays = bounds.most == 1 && std::min(bounds.area.w, bounds.area.h) <= kRailWidth &&
                       static_cast<double>(survey.classes[table_.cls].frames) >
                           kNearlyAlways * static_cast<double>(survey.frames);
    if (!stays && !evidence_.profile().player && evidence_.is_mobile(table_.cls)) try_edges();
    const auto edge_rules = std::ssize(rules_);
    try_contacts();
    std::rotate(rules_.begin(), rules_.begin() + edge_rules, rules_.end());
    if (evidence_.profile().player) return rules_;
    const Fact age{FactKind::kAge};
    const int lifetime = quantile(evidence_.values(age, ending_ & left_), 0.5);
    // The last few endings, which other causes leave over, are at some age too.
    if (lifetime > 0 && lifetime < kFar && evidence_.share(left_, ending_) >= kTimedShare)
      try_cause({at_least(age, lifetime)}, evidence_.ending_within(kLifeSpread), kDeadly);
    return rules_;
  }

 private:
  // The rows whose life ends within `steps`, and not at an edge that already has a rule.
  [[nodiscard]] RowSet dying_within(int steps) const {
    const auto x = evidence_.column({FactKind::kPosition, Axis::kX});
    const auto y = evidence_.column({FactKind::kPosition, Axis::kY});
    return evidence_.ending_within(steps).where([&](std::size_t row) {
      Point last = {x[row], y[row]};
      evidence_.follow(row, steps, [&](Point move) {
        last = {last.x + move.x, last.y + move.y};
        return true;
      });
      return std::ranges::none_of(rules_, [&](const Rule& rule) {
        const Condition& edge = rule.conditions.front();
        return admits(edge, along(last, edge.fact.axis));
      });
    });
  }

  // The rows after which the class has fewer members. In a dense crowd, a tracker may well end the
  // life of the wrong one.
  [[nodiscard]] RowSet thinning() const {
    constexpr int kSteps = 3;
    const auto count = evidence_.column({FactKind::kCount, {}, 0, table_.cls});
    return table_.rows.where([&](std::size_t row) {
      const Timeline& clip = evidence_.study().clips[table_.transitions[row].clip];
      const int later = clip.clip().rows[table_.transitions[row].row].frame + kSteps;
      if (count.empty() || count[row] < 2 || later >= clip.frames()) return false;
      return std::ranges::count_if(clip.rows(later), [&](int other) {
               return clip.cls(other) == table_.cls;
             }) < count[row];
    });
  }

  void try_contacts() {
    const double life = table_.weight(table_.rows) / std::max(1.0, table_.weight(ending_));
    const RowSet dying =
        dying_within(std::clamp(static_cast<int>(life) / kLifePerDying, 2, kLongestDying));
    const RowSet fewer = thinning();
    for (const Fact& gap : evidence_.facts(FactKind::kGapAhead)) {
      const std::vector<Condition> hit = {at_most(gap, -1)};
      // That a shot kills what moves needs less proof than any other cause.
      const bool is_target = evidence_.is_shot(gap.other) && evidence_.is_mobile(table_.cls) &&
                             !evidence_.profile().player && !evidence_.is_shot(table_.cls);
      const Proof kills = is_target ? kShotDown : kDeadly;
      if (gap.other == table_.cls || try_cause(hit, dying, kills) || try_cause(hit, fewer, kills))
        continue;
      // What ends the player's life is hard to tell from what it happened to be near.
      if (evidence_.profile().player || try_cause(hit, dying, kHarmful)) continue;
      if (evidence_.is_shot(gap.other)) try_cause(hit, dying, kWornDown);
    }
  }

  // The exit that ends most lives comes first, so that a corner counts for one edge only.
  void try_edges() {
    const auto endings_at = [&](Side side) {
      const std::vector<Condition> exit = exit_at(side);
      return exit.empty() ? 0 : table_.weight(evidence_.where(exit, ending_ & left_));
    };
    std::vector<std::pair<double, Side>> ranked;
    for (const Axis axis : kAxes) {
      for (const int way : {-1, 1}) ranked.emplace_back(endings_at({axis, way}), Side{axis, way});
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& one) { return one.first; });
    for (const auto& [endings, side] : ranked) {
      std::vector<Condition> exit = endings > 0 ? exit_at(side) : std::vector<Condition>();
      if (exit.empty()) exit = way_off_screen(side);
      if (!exit.empty()) add(std::move(exit), 1);
    }
  }

  // Empty if lives do not end there.
  [[nodiscard]] std::vector<Condition> exit_at(Side side) const {
    const RowSet leaving = evidence_.where({side.heading()}, ending_ & left_);
    const std::vector<int> places = evidence_.values(side.position(), leaving);
    const auto [low, high] = std::ranges::minmax(evidence_.values(side.position(), table_.rows));
    const int middle = (low + high) / 2;
    for (const double share : {0.1, 0.25, 0.5, 0.75}) {
      const int edge = quantile(places, side.way < 0 ? 1 - share : share);
      if (side.way * (edge - middle) < 0) continue;
      std::vector<Condition> exit = side.past(edge);
      if (proves(evidence_.where(exit, left_), ending_, share < 0.25 ? kSureExit : kDeadly))
        return exit;
    }
    return {};
  }

  // Few slow things live to cross the screen. A side of it is open if they come in or go out there,
  // and are not seen to stay.
  [[nodiscard]] std::vector<Condition> way_off_screen(Side side) const {
    const Game& game = evidence_.study().game;
    const ClassProfile& profile = evidence_.profile();
    const RowSet heading = evidence_.where({side.heading()}, left_);
    if (profile.bounds.at_edge != AtEdge::kTurns || profile.formation != 0 ||
        evidence_.share(heading, table_.rows) < kUsualHeading)
      return {};
    const int size = quantile(evidence_.values({FactKind::kSize, side.axis}, heading), 0.5);
    const Box area = profile.bounds.area;
    const int last = along({game.width, game.height}, side.axis) - size;
    const int edge = side.way < 0 ? std::max(low_edge(area, side.axis), 0)
                                  : std::min(high_edge(area, side.axis) - size, last);
    if (std::min(edge, last - edge) > kEdgeZone) return {};
    const RowSet near = evidence_.where(
        {beyond(side.position(), edge - side.way * kEdgeZone / 2, side.way)}, left_);
    const int endings = evidence_.occasions(near & heading & ending_);
    if (2 * endings < evidence_.occasions(near & heading) ||
        endings + evidence_.occasions(near & evidence_.newborn()) == 0)
      return {};
    return side.past(
        endings == 0 ? edge
                     : quantile(evidence_.values(side.position(), near & heading & ending_), 0.5));
  }

  [[nodiscard]] bool proves(const RowSet& met, const RowSet& dying, const Proof& proof) const {
    const double share = evidence_.share(dying, met);
    const double anyway = evidence_.share(dying, table_.rows);
    const bool stands_out =
        share >= proof.over_chance * anyway || share >= std::max(kMostly, anyway + kMargin);
    if (share < proof.share || !stands_out) return false;
    // A few long contacts must not outweigh many that passed off.
    const double fewest = proof.certain ? kShotDown.share * evidence_.occasions(met) : 0;
    return evidence_.occasions(met & dying) >= std::max<double>(kFewestEndings, fewest);
  }

  bool try_cause(std::vector<Condition> conditions, const RowSet& dying, const Proof& proof) {
    const RowSet met = evidence_.where(conditions, left_);
    if (!proves(met, dying, proof)) return false;
    add(std::move(conditions),
        proof.certain ? 1 : evidence_.occasions(met & dying) / table_.weight(met));
    return true;
  }

  void add(std::vector<Condition> conditions, double chance) {
    left_ -= evidence_.where(conditions, left_);
    rules_.push_back(event_rule(table_.cls, Aspect::kVanish, std::move(conditions)));
    rules_.back().outcomes.emplace_back().chance = static_cast<float>(chance);
  }

  const Evidence& evidence_;
  const FactTable& table_;
  RowSet left_;
  RowSet ending_;
  std::vector<Rule> rules_;
};

}  // namespace

Rule event_rule(int cls, Aspect aspect, std::vector<Condition> conditions) {
  Rule rule;
  rule.cls = cls;
  rule.aspect = aspect;
  rule.conditions = std::move(conditions);
  return rule;
}

std::vector<Rule> vanish_mechanics(const Evidence& evidence) {
  return VanishMechanics(evidence).run();
}

}  // namespace ludovec::rules
