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
constexpr Proof kShotDown = {0.15, 1.3, true};
constexpr Proof kHarmful = {0.15, 3, false};
constexpr double kMargin = 0.15;
constexpr double kMostly = 0.5;
constexpr int kFewestEndings = 3;
constexpr int kRailWidth = 16;
constexpr double kNearlyAlways = 0.85;
// Ages count as one lifetime within this many steps.
constexpr int kLifeSpread = 2;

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
    for (const Axis axis : kAxes) {
      for (const int way : {-1, 1}) {
        if (!stays && !evidence_.profile().player && evidence_.is_mobile(table_.cls))
          try_edge(axis, way);
      }
    }
    const auto edge_rules = std::ssize(rules_);
    try_contacts();
    std::rotate(rules_.begin(), rules_.begin() + edge_rules, rules_.end());
    if (evidence_.profile().player) return rules_;
    const Fact age{FactKind::kAge};
    const int lifetime = quantile(evidence_.values(age, ending_ & left_), 0.5);
    if (lifetime > 0 && lifetime < kFar)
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
      if (!evidence_.profile().player) try_cause(hit, dying, kHarmful);
    }
  }

  void try_edge(Axis axis, int way) {
    const Fact position{FactKind::kPosition, axis};
    const Condition heading = beyond({FactKind::kHeading, axis}, way, way);
    const RowSet leaving = evidence_.where({heading}, ending_ & left_);
    for (const double share : {0.25, 0.5, 0.75}) {
      const int edge = quantile(evidence_.values(position, leaving), way < 0 ? 1 - share : share);

      if (try_cause({beyond(position, edge, way), heading}, ending_, kDeadly)) return;
    }
  }

  bool try_cause(std::vector<Condition> conditions, const RowSet& dying, const Proof& proof) {
    const RowSet met = evidence_.where(conditions, left_);
    const double share = evidence_.share(dying, met);
    const double anyway = evidence_.share(dying, table_.rows);
    const bool stands_out =
        share >= proof.over_chance * anyway || share >= std::max(kMostly, anyway + kMargin);
    if (share < proof.share || !stands_out || evidence_.occasions(met & dying) < kFewestEndings)
      return false;

    const double chance = proof.certain ? 1 : evidence_.occasions(met & dying) / table_.weight(met);
    rules_.push_back(event_rule(table_.cls, Aspect::kVanish, std::move(conditions)));
    rules_.back().outcomes.emplace_back().chance = static_cast<float>(chance);
    left_ -= met;
    return true;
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
