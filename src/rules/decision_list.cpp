#include "rules/decision_list.h"

#include <algorithm>
#include <utility>

#include "rules/rulebook.h"

namespace ludovec::rules {
namespace {

// A rule found earlier is taken without a new search while it keeps this share of its score.
constexpr double kStillGood = 0.9;
// Of a choice's hits, the share that each unit of its cost takes.
constexpr double kChoiceCostShare = 0.002;
constexpr double kRuleCost = 0.5;
constexpr double kFalseEvent = 0.8;
constexpr std::size_t kMaxTriggers = 16;

class ListLearner {
 public:
  ListLearner(const ConditionIndex& index, const RowSet& rows, const std::vector<Choice>& choices,
              const ListOptions& options)
      : index_(index), table_(index.table()), rows_(rows), choices_(choices), options_(options) {}

  std::vector<ListRule> run(std::size_t fallback) {
    list_ = {{{}, fallback}};
    covers_ = {rows_};
    right_ = right_from(0);
    grow();
    tidy();
    return list_;
  }

 private:
  // What is known of the best rule for one choice. Its score can only rise through rows that a
  // later rule puts wrong, so most choices need no new search after each rule.
  struct Prospect {
    double bound = 0;
    Conjunction tests;
    bool fresh = false;
  };

  // The rows that the rules from `first` on get right, were they the whole list.
  [[nodiscard]] RowSet right_from(std::size_t first) const {
    RowSet right = rows_ & choices_[list_.back().choice].right;
    for (std::size_t i = list_.size() - 1; i-- > first;) {
      right -= covers_[i];
      right |= covers_[i] & choices_[list_[i].choice].right;
    }
    return right;
  }

  [[nodiscard]] Examples examples(std::size_t choice, const RowSet& rows,
                                  const RowSet& right) const {
    return {(choices_[choice].right & rows) - right, (right & rows) - choices_[choice].right};
  }

  [[nodiscard]] double net(double score, std::size_t choice) const {
    return score * (1 - kChoiceCostShare * choices_[choice].cost) - choices_[choice].cost -
           kRuleCost;
  }

  void refresh(std::size_t choice, Prospect& prospect) const {
    const Examples now = examples(choice, rows_, right_);
    prospect.fresh = true;
    if (!prospect.tests.empty()) {
      const double score = net(score_rule(index_, now, options_.objective, prospect.tests), choice);
      if (score >= kStillGood * prospect.bound) {
        prospect.bound = score;
        return;
      }
    }
    Found found = find_rule(index_, now, options_.objective);
    prospect.bound = net(found.score, choice);
    prospect.tests = std::move(found.tests);
  }

  void grow() {
    std::vector<Prospect> prospects(choices_.size());
    RowSet newly_wrong = rows_ - right_;
    while (list_.size() < options_.max_rules) {
      for (std::size_t i = 0; i < choices_.size(); ++i) {
        const double gained = table_.weight(choices_[i].right & newly_wrong);
        const double most = table_.weight((choices_[i].right & rows_) - right_);
        prospects[i].bound = std::min(prospects[i].bound + gained, net(most - 1, i));
        if (choices_[i].inherited) prospects[i].bound = 0;
        prospects[i].fresh = false;
      }
      auto top = std::ranges::max_element(prospects, {}, &Prospect::bound);
      while (top->bound > options_.min_score && !top->fresh) {
        refresh(top - prospects.begin(), *top);
        top = std::ranges::max_element(prospects, {}, &Prospect::bound);
      }
      if (top->bound <= options_.min_score) return;
      const RowSet before = right_;
      insert({std::exchange(top->tests, {}), static_cast<std::size_t>(top - prospects.begin())});
      newly_wrong = before - right_;
    }
  }

  // Puts the rule where it does most good; the later the better, as general rules read best last.
  void insert(ListRule rule) {
    rule.tests =
        generalise(index_, examples(rule.choice, rows_, right_), options_.objective, rule.tests);
    const RowSet cover = index_.passing(rule.tests, rows_);
    RowSet reached = cover;
    std::size_t place = 0;
    double best = 0;
    for (std::size_t i = 0; i < list_.size(); ++i) {
      const double gain =
          table_.weight(reached & choices_[rule.choice].right) - table_.weight(reached & right_);
      if (gain >= best) std::tie(best, place) = std::pair(gain, i);
      reached -= covers_[i];
    }
    list_.insert(list_.begin() + static_cast<std::ptrdiff_t>(place), std::move(rule));
    covers_.insert(covers_.begin() + static_cast<std::ptrdiff_t>(place), cover);
    right_ = right_from(0);
  }

  // Later rules change what earlier ones are for: each gets its best effect and conditions again,
  // or goes.
  void tidy() {
    RowSet reached = rows_;
    for (std::size_t i = 0; i + 1 < list_.size();) {
      ListRule& rule = list_[i];
      rule.choice = best_choice(table_, choices_, reached & covers_[i]);
      const Examples own = examples(rule.choice, reached, right_from(i + 1));
      rule.tests = generalise(index_, own, options_.objective, rule.tests);
      if (net(score_rule(index_, own, options_.objective, rule.tests), rule.choice) > 0) {
        covers_[i] = index_.passing(rule.tests, rows_);
        reached -= covers_[i++];
      } else {
        list_.erase(list_.begin() + static_cast<std::ptrdiff_t>(i));
        covers_.erase(covers_.begin() + static_cast<std::ptrdiff_t>(i));
      }
    }
    if (table_.weight(reached) > 0 && !choices_[list_.back().choice].inherited)
      list_.back().choice = best_choice(table_, choices_, reached);
  }

  const ConditionIndex& index_;
  const FactTable& table_;
  const RowSet& rows_;
  const std::vector<Choice>& choices_;
  ListOptions options_;
  std::vector<ListRule> list_;
  std::vector<RowSet> covers_;  // where each rule's conditions hold
  RowSet right_;
};

}  // namespace

std::vector<ListRule> learn_list(const ConditionIndex& index, const RowSet& rows,
                                 const std::vector<Choice>& choices, std::size_t fallback,
                                 const ListOptions& options) {
  return ListLearner(index, rows, choices, options).run(fallback);
}

std::vector<RowSet> first_matches(const ConditionIndex& index, const std::vector<ListRule>& list,
                                  RowSet rows) {
  std::vector<RowSet> matches;
  for (const ListRule& rule : list) rows -= matches.emplace_back(index.passing(rule.tests, rows));
  return matches;
}

std::size_t best_choice(const FactTable& table, const std::vector<Choice>& choices,
                        const RowSet& rows) {
  const double unit = table.transitions_per_moment(rows);
  std::vector<double> scores;
  for (const Choice& choice : choices) {
    const double hits = choice.inherited ? -1 : table.weight(choice.right & rows);
    scores.push_back(hits * (1 - kChoiceCostShare * choice.cost) - unit * choice.cost);
  }
  return std::ranges::max_element(scores) - scores.begin();
}

std::vector<Conjunction> learn_triggers(const ConditionIndex& index, const RowSet& rows,
                                        const RowSet& events) {
  const Objective objective{.false_alarm = kFalseEvent};
  Examples left{rows & events, rows - events};
  std::vector<Conjunction> triggers;
  while (triggers.size() < kMaxTriggers && index.table().weight(left.wanted) > 0) {
    const Found found = find_rule(index, left, objective);
    if (found.score <= kRuleCost) break;
    const RowSet matched =
        index.passing(triggers.emplace_back(generalise(index, left, objective, found.tests)), rows);
    left = {left.wanted - matched, left.unwanted - matched};
  }
  return triggers;
}

}  // namespace ludovec::rules
