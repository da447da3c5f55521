// Learns how a class moves along one axis.
#include <algorithm>
#include <map>

#include "rules/decision_list.h"
#include "rules/facts.h"
#include "rules/mechanics.h"
#include "rules/sums.h"

namespace ludovec::rules {
namespace {

constexpr std::size_t kMaxMotionRules = 48;
// Of the frames in which the class is seen, the share that a rule must put right.
constexpr double kMinMotionShare = 0.0005;
constexpr std::size_t kMaxSpeeds = 24;
constexpr std::size_t kMaxSteppedSpeeds = 4;
constexpr int kFewestHits = 3;
constexpr float kSetSpeedCost = 0.1F;
constexpr float kSumCost = 2;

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
    {FactKind::kVelocity, 0, -1, 0.3F, 4},
    {FactKind::kVelocity, 0, 0.5F, 1.5F, 2},
    {FactKind::kVelocity, 1, 1, 1},
    {FactKind::kVelocity, 2, 1, 1.5F},
    {FactKind::kVelocity, 3, 1, 1.5F},
    {FactKind::kVelocity, 4, 1, 2},
    {FactKind::kVelocity, 5, 1, 2},
    {FactKind::kVelocity, 7, 1, 2},
    {FactKind::kVelocity, 15, 1, 2},
    {FactKind::kVelocity, 31, 1, 2},
    {FactKind::kLastMove, 0, 1, 0.5F},
    {FactKind::kLastMove, 0, -1, 0.6F},
    {FactKind::kRhythm, 0, 1, 1},
    {FactKind::kStride, 0, 1, 0.9F},
    {FactKind::kStride, 0, -1, 1},
    {FactKind::kPace, 0, 1, 1},
    {FactKind::kPace, 0, -1, 1},
    {FactKind::kHeading, 0, 0, 0.7F},
    {FactKind::kCoast, 0, 1, 1},
    {FactKind::kLikely, 0, 1, 1},
    {FactKind::kFaster, 0, 1, 1},
    {FactKind::kSlower, 0, 1, 1},
    {FactKind::kStrideInArea, 0, 1, 1},
    {FactKind::kStride, 3, 1, 1},
    {FactKind::kStride, 7, 1, 1},
    {FactKind::kLaunch, 0, 1, 1},
    {FactKind::kComingDiagonal, 0, 1, 1},
    {FactKind::kStickSum, 0, 0, 1},
    {FactKind::kStickSum, 0, 1, 1},
    {FactKind::kStick, 0, 0, 0.3F},
    {FactKind::kStick, 1, 0, 0.7F},
    {FactKind::kVelocity, 1, -1, 1},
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
      : study_(study), index_(index), table_(index.table()), evidence_(study, table_), axis_(axis) {
    objective_.individual_facts = evidence_.profile().formation == 0;
    objective_.noisy = true;
    objective_.coming_move = axis == Axis::kY;
    Gait gait = measure_gait(evidence_, axis);
    next_ = std::move(gait.next);
    rows_ = std::move(gait.rows);
    const auto velocity = evidence_.column({FactKind::kVelocity, axis});
    changing_ = gait.moving.where([&](std::size_t row) { return next_[row] != velocity[row]; });
  }

  std::vector<Rule> run() {
    std::vector<Rule> rules = motion_mechanics(evidence_, axis_);
    if (rules.empty()) return {};
    gather_choices();
    std::vector<Rule> all = details(rules);
    std::ranges::move(rules, std::back_inserter(all));
    return all;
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

  void add_choice(const Effect& effect, float cost) {
    RowSet right = evidence_.moved_as(effect, next_, rows_);
    const auto is_same = [&](const Choice& known) { return known.right == right; };
    if (std::ranges::none_of(choices_, is_same))
      choices_.push_back({effect, std::move(right), cost});
  }

  void add_form(const EffectForm& form, const Fact& fact, std::span<const std::int16_t> source) {
    if (form.factor == 0) {
      for (const int speed : speeds_) {
        const auto factor = static_cast<float>(speed);
        add_choice({fact, factor}, form.cost);
        if (form.kind == FactKind::kHeading) add_choice({fact, -factor}, form.cost);
      }
      return;
    }
    const Effect plain{fact, form.factor};
    if (form.kind != FactKind::kPosition) add_choice(plain, form.cost);
    if (form.amounts == 0) return;
    const auto remainder = [&](std::size_t row) {
      return next_[row] - effect_velocity(plain, source[row]);
    };
    for (const int amount : commonest(changing_, form.amounts, 2, remainder)) {
      add_choice({fact, form.factor, amount}, form.cost + 1);
    }
  }

  void gather_choices() {
    add_choice({}, 0);
    const auto next = [&](std::size_t row) { return next_[row]; };
    const RowSet moving = rows_.where([&](std::size_t row) { return next_[row] != 0; });
    for (const int velocity : commonest(moving, kMaxSpeeds, kFewestHits, next)) {
      add_choice({.amount = velocity}, kSetSpeedCost);
    }
    speeds_ = commonest(moving, kMaxSteppedSpeeds, kFewestHits,
                        [&](std::size_t row) { return std::abs(next_[row]); });
    for (const EffectForm& form : kEffectForms) {
      for (std::size_t i = 0; i < table_.candidates.size(); ++i) {
        const Candidate& candidate = table_.candidates[i];
        const Fact& fact = candidate.fact;
        const Axis axis = tells_coming_move(fact.kind) ? Axis::kY : fact.axis;
        if (fact.kind != form.kind || fact.steps != form.steps || axis != axis_) continue;
        if (candidate.individual && !objective_.individual_facts) continue;
        if (fact.kind == FactKind::kSide && fact.other != study_.player &&
            table_.cls == study_.player)
          continue;
        add_form(form, fact, table_.column(i));
      }
    }
    if (const auto sum = fit_sum(evidence_, axis_, next_, rows_)) add_choice(*sum, kSumCost);
  }

  // The rows in which the likeliest outcome of the first match is right.
  [[nodiscard]] RowSet right_rows(const std::vector<Rule>& rules) const {
    RowSet right(table_.transitions.size());
    RowSet left = rows_;
    for (const Rule& rule : rules) {
      const RowSet matched = evidence_.where(rule.conditions, left);
      right |= evidence_.moved_as(rule.outcomes.front().effect, next_, matched);
      left -= matched;
    }
    return right;
  }

  std::vector<Rule> details(const std::vector<Rule>& mechanics) {
    std::size_t fallback = best_choice(table_, choices_, rows_);
    RowSet right = right_rows(mechanics);
    // Details are fewer from a fresh start where one effect alone predicts better.
    if (table_.weight(right) >= table_.weight(choices_[fallback].right)) {
      fallback = choices_.size();
      choices_.emplace_back().right = std::move(right);
      choices_.back().inherited = true;
    }
    const auto frames = static_cast<double>(study_.survey.classes[table_.cls].frames);
    const ListOptions options{objective_, kMaxMotionRules, kMinMotionShare * frames};
    std::vector<Rule> found;
    for (const ListRule& rule : learn_list(index_, rows_, choices_, fallback, options)) {
      if (choices_[rule.choice].inherited) continue;
      found.push_back(motion_rule(table_.cls, axis_, index_.conditions(rule.tests),
                                  choices_[rule.choice].effect));
      found.back().detail = true;
    }
    return found;
  }

  const Study& study_;
  const ConditionIndex& index_;
  const FactTable& table_;
  Evidence evidence_;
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
