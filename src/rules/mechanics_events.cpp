// Finds the plain causes of vanishing and of spawning.
#include <algorithm>

#include "rules/facts.h"
#include "rules/mechanics.h"
#include "rules/places.h"

namespace ludovec::rules {
namespace {

// What is hit may take some steps to explode: up to this many, or this share of a short life.
constexpr int kLongestDying = 12;
constexpr int kLifePerDying = 10;
// A cause must end this share of the lives that meet it, and several times as many as end anyway.
constexpr double kDeadly = 0.5;
constexpr double kThinning = 0.35;
constexpr double kHarmful = 0.15;
constexpr double kOverChance = 3;
constexpr int kFewestEndings = 3;
constexpr int kRailWidth = 16;
constexpr double kNearlyAlways = 0.85;
// Ages count as one lifetime within this many steps.
constexpr int kLifeSpread = 2;
// A lesser source of a class is mostly tracks that broke and began again.
constexpr double kMainSource = 0.25;
constexpr double kFiredShare = 0.85;
constexpr int kShotMoving = 5;  // A shot moves in at least one step in this many.
constexpr double kAlwaysHeld = 0.75;
// Where one place has most of the births, those with less than this share are strays.
constexpr float kStrayPlace = 0.15F;
constexpr std::size_t kMaxAimRules = 5;

Rule event_rule(int cls, Aspect aspect, std::vector<Condition> conditions) {
  Rule rule;
  rule.cls = cls;
  rule.aspect = aspect;
  rule.conditions = std::move(conditions);
  return rule;
}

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
        if (!stays && !evidence_.profile().player) try_edge(axis, way);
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
    // What ends the player's life is hard to tell from what it happened to be near.
    const double needed = evidence_.profile().player ? kDeadly : kHarmful;
    for (const Fact& gap : evidence_.facts(FactKind::kGapAhead)) {
      if (gap.other == table_.cls || try_cause({at_most(gap, -1)}, dying, kDeadly)) continue;
      if (!try_cause({at_most(gap, -1)}, fewer, kThinning))
        try_cause({at_most(gap, -1)}, dying, needed);
    }
  }

  void try_edge(Axis axis, int way) {
    const Fact position{FactKind::kPosition, axis};
    const Condition heading = beyond({FactKind::kHeading, axis}, way, way);
    const RowSet leaving = evidence_.where({heading}, ending_ & left_);
    for (const double share : {0.25, 0.5, 0.75}) {
      const int edge = quantile(evidence_.values(position, leaving), way < 0 ? 1 - share : share);
      const RowSet past = evidence_.where({beyond(position, edge, way), heading}, left_);
      if (evidence_.share(ending_, past) >= kDeadly &&
          try_cause({beyond(position, edge, way), heading}, ending_, kDeadly))
        return;
    }
  }

  bool try_cause(std::vector<Condition> conditions, const RowSet& dying, double needed) {
    const RowSet met = evidence_.where(conditions, left_);
    const double share = evidence_.share(dying, met);
    const double anyway = evidence_.share(dying, table_.rows);
    const bool stands_out =
        share >= kOverChance * anyway || share >= std::max(kDeadly, anyway + kHarmful);
    if (share < needed || !stands_out || evidence_.occasions(met & dying) < kFewestEndings)
      return false;
    // A mere harm has its chance in each step of the contact.
    const double chance =
        needed > kHarmful ? 1 : evidence_.occasions(met & dying) / table_.weight(met);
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

std::optional<Condition> fire_button(const Evidence& evidence, const RowSet& born) {
  if (evidence.cls() != evidence.study().player || evidence.occasions(born) < kFewestEndings)
    return std::nullopt;
  for (const Fact& button : evidence.facts(FactKind::kButton)) {
    Fact earlier = button;
    earlier.steps = 1;
    const RowSet held = evidence.where({at_least(button, 1)}, evidence.table().rows);
    const RowSet lately = held | evidence.where({at_least(earlier, 1)}, born);
    if (evidence.share(lately, born) >= kFiredShare &&
        evidence.share(held, evidence.table().rows) < kAlwaysHeld) {
      return at_least(button, 1);
    }
  }
  return std::nullopt;
}

// How many may be there already, and how long a new one waits.
std::vector<Condition> readiness_of(const Evidence& evidence, const RowSet& born, int cls,
                                    bool fired) {
  const Fact count{FactKind::kCount, {}, 0, cls};
  if (evidence.column(count).empty()) return {};
  const int most = std::min(quantile(evidence.values(count, born), fired ? 0.6 : 0.8),
                            evidence.study().game.profiles[cls].bounds.most - 1);
  std::vector<Condition> conditions = {at_most(count, most)};
  const Fact since{most == 0 ? FactKind::kSinceVanish : FactKind::kSinceSpawn, {}, 0, cls};
  const int wait =
      quantile(evidence.values(since, evidence.where(conditions, born)), fired ? 0.1 : 0.25);
  if (wait > 0 && wait < kFar) conditions.push_back(at_least(since, wait));
  return conditions;
}

bool on_both_sides(const std::vector<Outcome>& places) {
  constexpr int kApart = 8;
  return std::ranges::any_of(places, [&](const Outcome& place) {
    return place.chance >= kStrayPlace &&
           std::abs(place.effect.at.x - places.front().effect.at.x) >= kApart;
  });
}

std::vector<Outcome> main_places(std::vector<Outcome> outcomes, double chance) {
  if (outcomes.front().chance > 2 * kStrayPlace) {
    std::erase_if(outcomes, [](const Outcome& outcome) { return outcome.chance < kStrayPlace; });
  }
  double total = 0;
  for (const Outcome& outcome : outcomes) total += outcome.chance;
  for (Outcome& outcome : outcomes)
    outcome.chance = static_cast<float>(chance * outcome.chance / total);
  return outcomes;
}

}  // namespace

std::vector<Rule> vanish_mechanics(const Evidence& evidence) {
  return VanishMechanics(evidence).run();
}

std::vector<Rule> spawn_mechanics(const Evidence& evidence, const ConditionIndex& index,
                                  const BirthSource& source) {
  const FactTable& table = evidence.table();
  const BirthPlaces places(table, source);
  const Study& study = evidence.study();
  const ClassSurvey& child = study.survey.classes[source.cls];
  const bool can_be_fired = source.parent != kNoClass && source.share >= kMainSource / 2 &&
                            kShotMoving * child.moves > child.rows;
  const std::optional<Condition> fire =
      can_be_fired ? fire_button(evidence, places.born()) : std::nullopt;
  // The engine brings the player back, and a class that seems to breed is a crowd being mislinked.
  const bool is_plain =
      source.cls != study.player && source.cls != source.parent && source.share >= kMainSource &&
      (source.parent == kNoClass || source.parent != study.player || can_be_fired);
  if (table.weight(places.born()) == 0 || !(is_plain || (fire && source.cls != study.player)))
    return {};
  std::vector<Condition> conditions =
      readiness_of(evidence, places.born(), source.cls, fire.has_value());
  if (fire) conditions.insert(conditions.begin(), *fire);
  double chance = fire ? 1 : evidence.share(places.born(), evidence.where(conditions, table.rows));

  // What appears as its parent goes, such as a fragment or a wreck, comes of what destroys it.
  const bool is_remnant = !fire && source.parent != kNoClass &&
                          evidence.share(evidence.survivors(), places.born()) < kDeadly;
  const std::vector<Rule> deaths = is_remnant ? vanish_mechanics(evidence) : std::vector<Rule>();
  if (!deaths.empty() && deaths.front().conditions.front().fact.kind == FactKind::kGapAhead) {
    conditions = deaths.front().conditions;
    chance = deaths.front().outcomes.front().chance;
  }
  // One or two births of a thing that never moves are more likely a slip of the tracker.
  if (chance == 0 || (child.moves == 0 && evidence.occasions(places.born()) < kFewestEndings))
    return {};

  const ListOptions aims{{.strictness = 2, .aiming_only = true},
                         fire && on_both_sides(places.outcomes(table.rows)) ? kMaxAimRules : 1};
  const std::vector<ListRule> list = places.split(index, table.rows, aims);
  const std::vector<RowSet> matches = first_matches(index, list, places.born());
  std::vector<Rule> rules;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (table.weight(matches[i]) == 0) continue;
    Rule& rule = rules.emplace_back(event_rule(source.cls, Aspect::kSpawn, conditions));
    rule.parent = source.parent;
    std::ranges::move(index.conditions(list[i].tests), std::back_inserter(rule.conditions));
    rule.outcomes = places.outcomes(matches[i]);
    if (fire) rule.outcomes.resize(1);
    rule.outcomes = main_places(rule.outcomes, chance);
  }
  return rules;
}

}  // namespace ludovec::rules
