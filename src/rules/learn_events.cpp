// Learns when entities vanish, appear and change their look.
#include <algorithm>
#include <map>

#include "rules/mechanics.h"
#include "rules/places.h"
#include "rules/rulebook.h"
#include "rules/study.h"

namespace ludovec::rules {
namespace {

constexpr std::size_t kMaxPlaceRules = 9;
constexpr std::size_t kMaxLooks = 8;
constexpr std::size_t kMaxLookRules = 5;
// A change of look is no great matter, so its rules must be plain and must explain much.
constexpr double kLookStrictness = 3;
constexpr double kMinLookShare = 0.05;

// Details are worth having if they get this many more events right than the mechanics do.
constexpr double kDetailGain = 2;

// The events that `rules` call rightly, less those that they call wrongly.
double net_calls(const Evidence& evidence, const std::vector<Rule>& rules, const RowSet& events) {
  RowSet left = evidence.table().rows;
  double net = 0;
  for (const Rule& rule : rules) {
    const RowSet matched = evidence.where(rule.conditions, left);
    left -= matched;
    if (std::min<double>(rule.outcomes.front().chance, evidence.share(events, matched)) <
        kCallEventsFrom)
      continue;
    net += evidence.table().weight(matched & events) - evidence.table().weight(matched - events);
  }
  return net;
}

std::vector<Rule> with_details(const Evidence& evidence, std::vector<Rule> details,
                               std::vector<Rule> mechanics, const RowSet& events) {
  if (net_calls(evidence, details, events) < net_calls(evidence, mechanics, events) + kDetailGain)
    return mechanics;
  for (Rule& rule : details) rule.detail = true;
  std::ranges::move(mechanics, std::back_inserter(details));
  return details;
}

}  // namespace

std::vector<Rule> learn_vanishing(const Study& study, const ConditionIndex& index) {
  const FactTable& table = index.table();
  const Evidence evidence(study, table);
  const RowSet gone = table.rows - evidence.survivors();
  if (table.weight(gone) == 0) return {};
  std::vector<Rule> details;
  for (const Conjunction& tests : learn_triggers(index, table.rows, gone)) {
    details.push_back(
        {table.cls, Aspect::kVanish, kNoClass, index.conditions(tests), std::vector<Outcome>(1)});
  }
  return with_details(evidence, std::move(details), vanish_mechanics(evidence), gone);
}

std::vector<Rule> learn_spawning(const Study& study, const ConditionIndex& index,
                                 const BirthSource& source) {
  const FactTable& table = index.table();
  const Evidence evidence(study, table);
  const BirthPlaces places(table, source);
  std::vector<Rule> details;
  RowSet left = table.rows;
  for (const Conjunction& trigger : learn_triggers(index, table.rows, places.born())) {
    for (const ListRule& aim :
         places.split(index, index.passing(trigger, left), {{}, kMaxPlaceRules})) {
      Conjunction tests = trigger;
      for (const BinTest& test : aim.tests) tests = with_test(tests, test);
      const RowSet matched = index.passing(tests, left);
      std::vector<Outcome> outcomes = places.outcomes(matched);
      if (outcomes.empty()) continue;
      outcomes.resize(1);
      outcomes.front().chance *= static_cast<float>(evidence.share(places.born(), matched));
      if (outcomes.front().chance < kCallEventsFrom) continue;
      details.push_back(
          {source.cls, Aspect::kSpawn, source.parent, index.conditions(tests), outcomes});
      left -= matched;
    }
  }
  return with_details(evidence, std::move(details), spawn_mechanics(evidence, index, source),
                      places.born());
}

std::vector<Rule> learn_looks(const Study& study, const ConditionIndex& index) {
  using Look = std::array<int, 3>;  // class, width and height
  const FactTable& table = index.table();
  const RowSet rows = Evidence(study, table).survivors();
  const auto look = [&](std::size_t row, bool after) {
    const Transition& step = table.transitions[row];
    const Timeline& clip = study.clips[step.clip];
    const int at = after ? clip.next(step.row) : step.row;
    return Look{clip.cls(at), clip.box(at).w, clip.box(at).h};
  };
  const RowSet changed =
      rows.where([&](std::size_t row) { return look(row, true) != look(row, false); });
  std::map<Look, int> counts;
  changed.for_each([&](std::size_t row) { ++counts[look(row, true)]; });

  std::vector<Choice> choices(1);
  choices.front().right = rows - changed;
  while (!counts.empty() && choices.size() <= kMaxLooks) {
    const auto commonest =
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    const Look target = counts.extract(commonest).key();
    const auto [cls, width, height] = target;
    const Effect effect{.size = {width, height}, .becomes = cls == table.cls ? kNoClass : cls};
    const auto has_target = [&](std::size_t row) { return look(row, true) == target; };
    choices.push_back({effect, rows.where(has_target), 1});
  }
  const ListOptions options{
      {.strictness = kLookStrictness}, kMaxLookRules, kMinLookShare * table.weight(changed)};
  std::vector<Rule> rules;
  for (const ListRule& rule : learn_list(index, rows, choices, 0, options)) {
    if (rule.tests.empty() && rule.choice == 0) continue;
    rules.push_back({table.cls,
                     Aspect::kLook,
                     kNoClass,
                     index.conditions(rule.tests),
                     {{choices[rule.choice].effect}}});
    // A size mostly follows an animation or a clipped box, which the engine does without.
    rules.back().detail = choices[rule.choice].effect.becomes == kNoClass;
  }
  return rules;
}

}  // namespace ludovec::rules
