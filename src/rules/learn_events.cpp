// Learns when entities vanish, appear and change their look.
#include <algorithm>
#include <map>

#include "rules/decision_list.h"
#include "rules/rulebook.h"
#include "rules/study.h"

namespace ludovec::rules {
namespace {

// Vanishing that is rarer than this under any conditions is taken for a fault of tracking.
constexpr double kMinVanishChance = 0.15;
// A source with this share of a class's unexplained births also spawns at random.
constexpr double kRandomBirthShare = 0.3;
constexpr std::size_t kMaxPlaces = 12;
constexpr std::size_t kMaxPlaceRules = 9;
constexpr std::size_t kMaxLooks = 8;
constexpr std::size_t kMaxLookRules = 7;
// A change of look is no great matter, so its rules must be plain and must explain much.
constexpr double kLookStrictness = 3;
constexpr double kMinLookShare = 0.05;

using BirthsByRow = std::map<std::size_t, Box>;

BirthsByRow births_by_row(const FactTable& table, const BirthSource& source) {
  std::map<std::pair<int, int>, Box> by_parent;
  for (const SeenBirth& birth : source.births)
    by_parent[{birth.clip, birth.parent_row}] = birth.box;
  BirthsByRow births;
  table.rows.for_each([&](std::size_t row) {
    const auto found = by_parent.find({table.transitions[row].clip, table.transitions[row].row});
    if (found != by_parent.end()) births[row] = found->second;
  });
  return births;
}

std::vector<Place> places_in(const BirthsByRow& births, const RowSet& rows) {
  std::vector<Box> boxes;
  rows.for_each([&](std::size_t row) { boxes.push_back(births.at(row)); });
  return common_places(std::move(boxes), kMaxPlaces);
}

Effect spawn_at(Box box) { return {.size = {box.w, box.h}, .at = {box.x, box.y}}; }

// Splits a trigger by the conditions that tell where the entity appears, such as the way that the
// player faces.
std::vector<ListRule> split_by_place(const ConditionIndex& index, const Conjunction& trigger,
                                     const BirthsByRow& births, const RowSet& born) {
  std::vector<Choice> choices;
  for (const Place& place : places_in(births, born)) {
    const auto is_there = [&](std::size_t row) { return same_place(place.box, births.at(row)); };
    choices.push_back({spawn_at(place.box), born.where(is_there)});
  }
  if (choices.size() < 2) return {{trigger}};
  std::vector<ListRule> list = learn_list(index, born, choices, 0, {{}, kMaxPlaceRules});
  for (ListRule& rule : list) {
    Conjunction tests = trigger;
    for (const BinTest& test : rule.tests) tests = with_test(tests, test);
    rule.tests = tests;
  }
  return list;
}

std::vector<Outcome> spawn_outcomes(const BirthsByRow& births, const RowSet& born, double chance) {
  const std::vector<Place> places = places_in(births, born);
  int total = 0;
  born.for_each([&](std::size_t) { ++total; });
  // Births at places too rare to list are shared out among the listed ones.
  double unlisted = total;
  for (const Place& place : places) unlisted -= place.count;
  std::vector<Outcome> outcomes;
  for (const Place& place : places) {
    const double share = (place.count + unlisted / static_cast<double>(places.size())) / total;
    outcomes.push_back({spawn_at(place.box), static_cast<float>(chance * share)});
  }
  return outcomes;
}

RowSet surviving_rows(const Study& study, const FactTable& table) {
  return table.rows.where([&](std::size_t row) {
    const Transition& step = table.transitions[row];
    return study.clips[step.clip].next(step.row) != Timeline::kNoRow;
  });
}

}  // namespace

std::vector<Rule> learn_vanishing(const Study& study, const ConditionIndex& index) {
  const FactTable& table = index.table();
  const RowSet gone = table.rows - surviving_rows(study, table);
  std::vector<Rule> rules;
  for (const Conjunction& tests : learn_triggers(index, table.rows, gone, kMinVanishChance)) {
    // measure_rules() fills in the chance, from all transitions.
    rules.push_back({table.cls, Aspect::kVanish, kNoClass, index.conditions(tests), {Outcome{}}});
  }
  return rules;
}

std::vector<Rule> learn_spawning(const ConditionIndex& index, const BirthSource& source) {
  const FactTable& table = index.table();
  const BirthsByRow births = births_by_row(table, source);
  const RowSet born = table.rows.where([&](std::size_t row) { return births.contains(row); });
  std::vector<ListRule> list;
  RowSet unexplained = born;
  for (const Conjunction& trigger : learn_triggers(index, table.rows, born, 0)) {
    const RowSet explained = index.passing(trigger, unexplained);
    std::ranges::move(split_by_place(index, trigger, births, explained), std::back_inserter(list));
    unexplained -= explained;
  }
  if (source.share * table.weight(unexplained) >= kRandomBirthShare * table.weight(born)) {
    list.emplace_back();
  }
  const std::vector<RowSet> matches = first_matches(index, list, table.rows);
  std::vector<Rule> rules;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const RowSet hits = matches[i] & born;
    if (table.weight(hits) == 0) continue;
    rules.push_back({source.cls, Aspect::kSpawn, source.parent, index.conditions(list[i].tests),
                     spawn_outcomes(births, hits, table.weight(hits) / table.weight(matches[i]))});
  }
  return rules;
}

std::vector<Rule> learn_looks(const Study& study, const ConditionIndex& index) {
  using Look = std::array<int, 3>;  // class, width and height
  const FactTable& table = index.table();
  const RowSet rows = surviving_rows(study, table);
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
  }
  return rules;
}

}  // namespace ludovec::rules
