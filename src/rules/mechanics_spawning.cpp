// Finds the plain causes of spawning.
#include <algorithm>

#include "rules/mechanics.h"
#include "rules/places.h"

namespace ludovec::rules {
namespace {

constexpr int kFewestSpawns = 3;
constexpr int kFewestServes = 20;
// The share of the births that must come with a hit, where the parent seems to live on.
constexpr double kOfHitShare = 0.3;
constexpr double kOutlivedShare = 0.5;
// A lesser source of a class is mostly tracks that broke and began again.
constexpr double kMainSource = 0.25;
constexpr double kFiredShare = 0.85;
constexpr double kAnsweredShare = 0.06;
constexpr double kInPlayShare = 0.2;
constexpr double kAlwaysHeld = 0.75;
// Where one place has most of the births, those with less than this share are strays.
constexpr float kStrayPlace = 0.15F;
constexpr std::size_t kMaxAimRules = 5;

std::optional<Condition> button_before(const Evidence& evidence, const RowSet& born, int fewest) {
  if (evidence.occasions(born) < fewest) return std::nullopt;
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

// A quick shot is first seen at some distance. Of its usual places, the nearest skips the least.
Outcome muzzle(const std::vector<Outcome>& places) {
  return std::ranges::min(places, {}, [&](const Outcome& place) {
    return std::pair(place.chance < places.front().chance / 3,
                     std::abs(place.effect.at.x) + std::abs(place.effect.at.y));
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

// What appears as its parent goes, such as a fragment or a wreck, comes of what destroys it. Gives
// that hit, and the chance that it leaves one.
std::optional<std::pair<std::vector<Condition>, double>> cause_of_remnant(const Evidence& evidence,
                                                                          const BirthSource& source,
                                                                          const RowSet& born) {
  if (evidence.share(evidence.survivors(), born) < kOutlivedShare) {
    const std::vector<Rule> deaths = vanish_mechanics(evidence);
    if (!deaths.empty() && deaths.front().conditions.front().fact.kind == FactKind::kGapAhead)
      return {{deaths.front().conditions, deaths.front().outcomes.front().chance}};
  }
  // In a dense crowd, a tracker may end the life of another.
  for (const Fact& gap : evidence.facts(FactKind::kGapAhead)) {
    if (gap.other == source.cls || !evidence.is_shot(gap.other)) continue;
    const std::vector<Condition> hit = {at_most(gap, -1)};
    const RowSet hits = evidence.where(hit, evidence.table().rows);
    if (evidence.occasions(hits & born) >= kFewestSpawns &&
        evidence.share(hits, born) >= kOfHitShare + evidence.share(hits, evidence.table().rows))
      return {{hit, std::min(1.0, 1.0 * evidence.occasions(born) / evidence.occasions(hits))}};
  }
  return std::nullopt;
}

// What comes from nowhere and stands still is a sign that shows on some event, if it is alone. If
// it is usually there, it is scenery that was hidden, or the next level's.
bool is_backdrop(const Study& study, const BirthSource& source) {
  const ClassSurvey& survey = study.survey.classes[source.cls];
  const ClassBounds& bounds = study.game.profiles[source.cls].bounds;
  return source.parent == kNoClass && ((!survey.is_mobile() && bounds.most == 1) ||
                                       (survey.is_still() && bounds.longest_absence > 0));
}

// Whether nearly all of these lives pass while the player is out of play, as a bonus is counted.
bool is_interlude(const Study& study, const BirthSource& source) {
  if (study.player == kNoClass || source.parent == study.player) return false;
  const auto sees_play = [&](const SeenBirth& birth) {
    const Timeline& clip = study.clips[birth.clip];
    for (int row = birth.row; row != Timeline::kNoRow; row = clip.next(row)) {
      if (!study.setbacks[birth.clip].is_lull(clip.clip().rows[row].frame)) return true;
    }
    return false;
  };
  return static_cast<double>(std::ranges::count_if(source.births, sees_play)) <
         kInPlayShare * static_cast<double>(source.births.size());
}

}  // namespace

bool is_fired(const Game& game, int cls) {
  return std::ranges::any_of(game.rules, [&](const Rule& rule) {
    return rule.cls == cls && rule.parent != kNoClass && !rule.detail && !rule.conditions.empty() &&
           rule.conditions.front().fact.kind == FactKind::kButton;
  });
}

std::vector<Rule> spawn_mechanics(const Evidence& evidence, const ConditionIndex& index,
                                  const BirthSource& source) {
  const FactTable& table = evidence.table();
  const BirthPlaces places(table, source);
  const Study& study = evidence.study();
  const ClassSurvey& child = study.survey.classes[source.cls];
  const bool can_be_fired = source.parent == study.player && evidence.is_shot(source.cls);
  const std::optional<Condition> fire =
      can_be_fired ? button_before(evidence, places.born(), kFewestSpawns) : std::nullopt;
  // The engine brings the player back, and a class that seems to breed is a crowd being mislinked.
  const bool is_plain =
      source.cls != study.player && source.cls != source.parent && source.share >= kMainSource &&
      (source.parent == kNoClass || source.parent != study.player || can_be_fired);
  if (table.weight(places.born()) == 0 || (!is_plain && !fire)) return {};
  std::vector<Condition> conditions =
      readiness_of(evidence, places.born(), source.cls, fire.has_value());
  // A ball may be served by a button, though from nowhere near the player.
  const std::optional<Condition> button =
      source.parent == kNoClass && child.is_mobile()
          ? button_before(evidence, places.born(), kFewestServes)
          : fire;
  if (button) conditions.insert(conditions.begin(), *button);
  const RowSet ready = evidence.where(conditions, table.rows);
  double chance = evidence.share(places.born(), fire ? ready - evidence.lulls() : ready);
  // A press that is seldom answered needs something more, which is left to chance.
  if (fire && (chance >= kAnsweredShare || chance == 0)) chance = 1;

  if (!fire && source.parent != kNoClass) {
    if (auto cause = cause_of_remnant(evidence, source, places.born()))
      std::tie(conditions, chance) = std::move(*cause);
  }
  const bool is_slip =
      evidence.occasions(places.born()) < (child.is_mobile() ? kFewestSpawns - 1 : kFewestSpawns);
  if (chance == 0 || is_slip || is_backdrop(study, source) || is_interlude(study, source))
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
    if (fire) rule.outcomes = {muzzle(rule.outcomes)};
    rule.outcomes = main_places(rule.outcomes, chance);
  }
  return rules;
}

}  // namespace ludovec::rules
