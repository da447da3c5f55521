// Learns how a class moves along one axis.
#include <algorithm>
#include <map>

#include "rules/decision_list.h"
#include "rules/facts.h"
#include "rules/study.h"

namespace ludovec::rules {
namespace {

constexpr std::size_t kMaxMotionRules = 32;
// Of the frames in which the class is seen, the share that a rule must put right.
constexpr double kMinMotionShare = 0.0005;
// From this confidence on, a rule's misses are taken for noise. Below it they are chance.
constexpr double kCertain = 0.8;
constexpr double kMinOutcomeShare = 0.05;
constexpr std::size_t kMaxOutcomes = 6;
constexpr std::size_t kMaxSpeeds = 24;
constexpr std::size_t kMaxSteppedSpeeds = 4;
constexpr int kFewestHits = 3;

// A family of effects: `factor` times a fact, plus nothing or one of the commonest remainders.
struct EffectForm {
  FactKind kind;
  int steps;
  float factor;  // 0: each of the commonest speeds, and its negative
  float cost;
  std::size_t amounts = 0;
};

constexpr auto kEffectForms = std::to_array<EffectForm>({
    {FactKind::kVelocity, 0, 1, 0.2F, 4},
    {FactKind::kVelocity, 0, -1, 0.3F},
    {FactKind::kVelocity, 0, 0.5F, 1.5F, 2},
    {FactKind::kVelocity, 1, 1, 1},
    {FactKind::kVelocity, 2, 1, 1.5F},
    {FactKind::kVelocity, 3, 1, 1.5F},
    {FactKind::kLastMove, 0, 1, 0.5F},
    {FactKind::kLastMove, 0, -1, 0.6F},
    {FactKind::kRhythm, 0, 1, 1},
    {FactKind::kStride, 0, 1, 0.9F},
    {FactKind::kStride, 0, -1, 1},
    {FactKind::kPace, 0, 1, 1},
    {FactKind::kPace, 0, -1, 1},
    {FactKind::kHeading, 0, 0, 0.7F},
    {FactKind::kPosition, 0, -1, 1, 5},
    {FactKind::kScroll, 0, 1, 0.1F},
    {FactKind::kSide, 0, 0, 1.5F},
    {FactKind::kOffsetNext, 0, 1, 1, 2},
    {FactKind::kOtherNext, 0, 1, 1.2F},
    {FactKind::kOtherVelocity, 0, 1, 1.5F},
});

class MotionLearner {
 public:
  MotionLearner(const Study& study, const ConditionIndex& index, Axis axis)
      : study_(study),
        index_(index),
        table_(index.table()),
        axis_(axis),
        next_(table_.transitions.size()) {
    objective_.individual_facts = study.game.profiles[table_.cls].formation == 0;
    rows_ = table_.rows.where([&](std::size_t row) {
      const Timeline& clip = study.clips[table_.transitions[row].clip];
      const int next = clip.next(table_.transitions[row].row);
      if (next != Timeline::kNoRow) next_[row] = along(clip.velocity(next), axis);
      return next != Timeline::kNoRow;
    });
    changing_ = rows_.where([&](std::size_t row) {
      const Transition& step = table_.transitions[row];
      return next_[row] != 0 &&
             next_[row] != along(study.clips[step.clip].velocity(step.row), axis);
    });
  }

  std::vector<Rule> run() {
    if (table_.weight(changing_) == 0) return {};
    gather_choices();
    const auto frames = static_cast<double>(study_.survey.classes[table_.cls].frames);
    // The player is best described by what makes it move, not by what makes it stop.
    const bool steered = table_.cls == study_.player && !study_.buttons.empty() && 1 > 0;
    const std::size_t fallback = steered ? 0 : best_choice(table_, choices_, rows_);
    std::vector<ListRule> list = learn_list(
        index_, rows_, choices_, fallback, {objective_, kMaxMotionRules, kMinMotionShare * frames});
    set_newborns_going(list);
    const std::vector<RowSet> matches = first_matches(index_, list, rows_);
    std::vector<Rule> rules;
    for (std::size_t i = 0; i < list.size(); ++i) {
      rules.push_back({table_.cls, motion_aspect(axis_), kNoClass, index_.conditions(list[i].tests),
                       outcomes(list[i].choice, matches[i])});
    }
    return rules;
  }

 private:
  // The commonest values of `value` in `rows`, among those that occur `fewest` times.
  template <typename Value>
  static std::vector<int> commonest(const RowSet& rows, std::size_t count, int fewest,
                                    Value value) {
    std::vector<int> all;
    rows.for_each([&](std::size_t row) { all.push_back(value(row)); });
    std::ranges::sort(all);
    std::vector<std::pair<std::ptrdiff_t, int>> ranked;
    for (auto first = all.begin(); first != all.end();) {
      const auto end = std::upper_bound(first, all.end(), *first);
      if (end - first >= fewest) ranked.emplace_back(first - end, *first);
      first = end;
    }
    std::ranges::sort(ranked);
    all.clear();
    for (std::size_t i = 0; i < std::min(count, ranked.size()); ++i)
      all.push_back(ranked[i].second);
    return all;
  }

  void add_choice(const Effect& effect, std::span<const std::int16_t> source, float cost) {
    RowSet right = rows_.where([&](std::size_t row) {
      return next_[row] == effect_velocity(effect, source.empty() ? 0 : source[row]);
    });
    const auto is_same = [&](const Choice& known) { return known.right == right; };
    if (std::ranges::none_of(choices_, is_same))
      choices_.push_back({effect, std::move(right), cost});
  }

  void add_form(const EffectForm& form, const Fact& fact, std::span<const std::int16_t> source) {
    if (form.factor == 0) {
      for (const int speed : speeds_) {
        const auto factor = static_cast<float>(speed);
        add_choice({fact, factor}, source, form.cost);
        if (form.kind == FactKind::kHeading) add_choice({fact, -factor}, source, form.cost);
      }
      return;
    }
    const Effect plain{fact, form.factor};
    if (form.kind != FactKind::kPosition) add_choice(plain, source, form.cost);
    if (form.amounts == 0) return;
    const auto remainder = [&](std::size_t row) {
      return next_[row] - effect_velocity(plain, source[row]);
    };
    for (const int amount : commonest(changing_, form.amounts, 2, remainder)) {
      add_choice({fact, form.factor, amount}, source, form.cost + 1);
    }
  }

  void gather_choices() {
    add_choice({}, {}, 0);
    const auto next = [&](std::size_t row) { return next_[row]; };
    const RowSet moving = rows_.where([&](std::size_t row) { return next_[row] != 0; });
    for (const int velocity : commonest(moving, kMaxSpeeds, kFewestHits, next)) {
      add_choice({.amount = velocity}, {}, 0.1F);
    }
    speeds_ = commonest(moving, kMaxSteppedSpeeds, kFewestHits,
                        [&](std::size_t row) { return std::abs(next_[row]); });
    for (const EffectForm& form : kEffectForms) {
      for (std::size_t i = 0; i < table_.candidates.size(); ++i) {
        const Candidate& candidate = table_.candidates[i];
        const Fact& fact = candidate.fact;
        if (fact.kind != form.kind || fact.steps != form.steps || fact.axis != axis_) continue;
        if (candidate.individual && !objective_.individual_facts) continue;
        if (fact.kind == FactKind::kSide && fact.other != study_.player &&
            table_.cls == study_.player)
          continue;
        add_form(form, fact, table_.column(i));
      }
    }
  }

  // A class with few lives gives too little evidence for a first velocity, but without one it would
  // never move in the engine.
  void set_newborns_going(std::vector<ListRule>& list) const {
    const std::vector<ConditionIndex::Column>& columns = index_.columns();
    const auto age = std::ranges::find(
        columns, FactKind::kAge, [](const auto& column) { return column.candidate->fact.kind; });
    if (age == columns.end() || age->lowest.front() != 0) return;
    ListRule first{{{static_cast<int>(age - columns.begin()), 0, 0}}};
    const RowSet newborn = index_.passing(first.tests, rows_);
    const std::vector<RowSet> matches = first_matches(index_, list, newborn);
    const RowSet& unexplained = matches.back();
    first.choice = best_choice(table_, choices_, unexplained - choices_.front().right);
    if (table_.weight(unexplained & choices_[first.choice].right) >
        table_.weight(unexplained & choices_[list.back().choice].right)) {
      list.insert(list.end() - 1, first);
    }
  }

  [[nodiscard]] std::vector<Outcome> outcomes(std::size_t choice, RowSet rows) const {
    const double total = table_.weight(rows);
    std::vector<Outcome> result;
    double explained = 0;
    while (result.size() < kMaxOutcomes && explained < kCertain) {
      const double share = total == 0 ? 1 : table_.weight(rows & choices_[choice].right) / total;
      if (!result.empty() && (share < kMinOutcomeShare || share > result.front().chance)) break;
      result.push_back({choices_[choice].effect, static_cast<float>(share)});
      explained += result.size() == 1 ? share : 0;
      rows -= choices_[choice].right;
      choice = best_choice(table_, choices_, rows);
    }
    if (result.size() == 1) result.front().chance = 1;
    return result;
  }

  const Study& study_;
  const ConditionIndex& index_;
  const FactTable& table_;
  Axis axis_;
  Objective objective_;
  std::vector<int> next_;  // the velocity that followed each row
  RowSet rows_;            // those that the entity lived through
  RowSet changing_;        // those that end in a new velocity other than 0
  std::vector<int> speeds_;
  std::vector<Choice> choices_;  // standing still comes first
};

}  // namespace

std::vector<Rule> learn_motion(const Study& study, const ConditionIndex& index, Axis axis) {
  return MotionLearner(study, index, axis).run();
}

}  // namespace ludovec::rules
