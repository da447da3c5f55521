#include "rules/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "rules/count_simd.h"
#include "rules/facts.h"

namespace ludovec::rules {
namespace {

constexpr std::size_t kBeamWidth = 4;
constexpr int kMaxDepth = 5;
// Each unit of cost also takes this share of the gain, so that in a long clip too a plain cause
// wins over a contrivance that fits a little better.
constexpr double kCostShare = 0.01;
// A rule that also does harm must gain this many standard deviations of it.
constexpr double kDoubt = 0.4;
constexpr double kPrice = 0.8;  // Transitions for each unit of cost.
constexpr double kPromiseCostShare = 0.03;
constexpr double kNatsOfLuck = 3;
// "Is not" is tried for facts with up to this many bins.
constexpr int kMaxBinsToNegate = 16;

struct Counts {
  double wanted = 0;
  double unwanted = 0;

  [[nodiscard]] double total() const { return wanted + unwanted; }
  Counts operator-(Counts other) const {
    return {wanted - other.wanted, unwanted - other.unwanted};
  }
  bool operator==(const Counts&) const = default;
};

Counts count_examples(const FactTable& table, const Examples& examples) {
  return {table.weight(examples.wanted), table.weight(examples.unwanted)};
}

Examples covered(const ConditionIndex& index, const Examples& examples, const Conjunction& tests) {
  return {index.passing(tests, examples.wanted), index.passing(tests, examples.unwanted)};
}

double log_likelihood(Counts counts) {
  const auto term = [&](double part) {
    return part > 0 ? part * std::log(part / counts.total()) : 0;
  };
  return term(counts.wanted) + term(counts.unwanted);
}

// How much better two rates, inside and outside, explain the examples than one rate does.
double split_gain(Counts all, Counts in) {
  if (in.wanted * all.total() <= all.wanted * in.total()) return 0;
  return log_likelihood(in) + log_likelihood(all - in) - log_likelihood(all);
}

// Among thousands of conditions, some will split any doubtful rows neatly by luck. So each one
// must tell more, given the others, than the best of so many would by chance.
bool is_telling(Counts without, Counts with, double cost, double unit) {
  return split_gain(without, with) >= kNatsOfLuck * (1 + cost) * unit;
}

// Where the examples are about as often wanted as not, some rule always pays by luck. So the
// whole rule, too, must do better than the best of so many would at the common rate.
bool beats_luck(Counts all, Counts in, double cost, double unit) {
  const double rate = std::min(0.5, all.wanted / all.total());
  const double by_luck = in.wanted * std::log(rate) + in.unwanted * std::log1p(-rate);
  return log_likelihood(in) - by_luck >= kNatsOfLuck * (1 + cost) * unit;
}

Conjunction all_but(Conjunction tests, std::size_t index) {
  tests.erase(tests.begin() + static_cast<std::ptrdiff_t>(index));
  return tests;
}

// `unit` is the number of transitions that make one piece of evidence.
double score_counts(const Objective& objective, Counts in, double cost, double unit) {
  const double price = cost * objective.strictness * unit * kPrice;
  const double harm = objective.false_alarm * in.unwanted;
  return (in.wanted - harm) * (1 - kCostShare * cost) - price -
         kDoubt * std::sqrt(harm * unit * cost);
}

struct Node {
  Conjunction tests;
  Examples examples;
  Counts counts;
};

struct Refinement {
  const Node* parent = nullptr;
  BinTest test;
  Counts counts;
  double rank = 0;
};

// The best few refinements, of which no two cover the same numbers of examples.
class Shortlist {
 public:
  /// A refinement must rank above this to get on the list.
  [[nodiscard]] double bar() const { return best_.size() < kBeamWidth ? 0 : best_.back().rank; }

  void offer(const Refinement& refinement) {
    const auto twin = std::ranges::find(best_, refinement.counts, &Refinement::counts);
    if (twin != best_.end()) {
      if (twin->rank >= refinement.rank) return;
      best_.erase(twin);
    }
    best_.insert(
        std::ranges::upper_bound(best_, refinement.rank, std::greater(), &Refinement::rank),
        refinement);
    if (best_.size() > kBeamWidth) best_.pop_back();
  }

  std::vector<Refinement> take() { return std::exchange(best_, {}); }

 private:
  std::vector<Refinement> best_;
};

class BeamSearch {
 public:
  BeamSearch(const ConditionIndex& index, const Examples& examples, const Objective& objective)
      : index_(index),
        examples_(examples),
        objective_(objective),
        all_(count_examples(index.table(), examples)),
        unit_(index.table().transitions_per_moment(examples.wanted)),
        beam_{{{}, examples, all_}} {}

  Found run() {
    for (int depth = 0; depth < kMaxDepth && !beam_.empty(); ++depth) {
      for (const Node& node : beam_) refine(node);
      for (const Refinement& refinement : paying_.take()) realise(refinement);
      std::vector<Node> next;
      for (const Refinement& refinement : promising_.take()) next.push_back(realise(refinement));
      std::erase_if(next, [&](const Node& node) { return !can_improve(node); });
      beam_ = std::move(next);
    }
    return best_;
  }

 private:
  [[nodiscard]] bool can_improve(const Node& node) const {
    const double cost = index_.cost(node.tests) + 1;
    return node.counts.unwanted > 0 &&
           score_counts(objective_, {node.counts.wanted, 0}, cost, 1) > best_.score;
  }

  Node realise(const Refinement& refinement) {
    Node node{with_test(refinement.parent->tests, refinement.test), refinement.parent->examples,
              refinement.counts};
    index_.keep_passing(refinement.test, node.examples.wanted);
    index_.keep_passing(refinement.test, node.examples.unwanted);
    const double cost = index_.cost(node.tests);
    if (score_counts(objective_, node.counts, cost, 1) > best_.score) {
      const double unit = index_.table().transitions_per_moment(node.examples.wanted);
      const double score = score_counts(objective_, node.counts, cost, unit);
      const bool is_luck = objective_.noisy && !beats_luck(all_, node.counts, cost, unit);
      if (score > best_.score && !is_luck && all_tell(node, unit)) best_ = {node.tests, score};
    }
    return node;
  }

  [[nodiscard]] bool all_tell(const Node& node, double unit) const {
    for (std::size_t i = 0; i < node.tests.size() && node.tests.size() > 1; ++i) {
      const Counts without =
          count_examples(index_.table(), covered(index_, examples_, all_but(node.tests, i)));
      if (!is_telling(without, node.counts, index_.cost(node.tests[i]), unit)) return false;
    }
    return true;
  }

  void refine(const Node& node) {
    index_.count(node.examples.wanted, wanted_);
    index_.count(node.examples.unwanted, unwanted_);
    const double cost = index_.cost(node.tests);
    for (int column = 0; column < std::ssize(index_.columns()); ++column) {
      const Candidate& candidate = *index_.columns()[column].candidate;
      const Fact& fact = candidate.fact;
      const bool aims =
          fact.kind == FactKind::kHeading || (fact.kind == FactKind::kStick && fact.steps == 0);
      if ((objective_.individual_facts || !candidate.individual) &&
          (aims || !objective_.aiming_only) &&
          (objective_.coming_move || !tells_coming_move(fact.kind))) {
        refine_column(node, cost, column);
      }
    }
  }

  // Calls `visit` with each test of a column that is worth trying, and the examples that pass it.
  template <typename Visit>
  void for_each_test(int column, Visit visit) const {
    const ConditionIndex::Column& bins = index_.columns()[column];
    const int last = bins.bins() - 1;
    const auto up_to_bin = [&](int bin) {
      const std::size_t set = bins.first_set + bin;
      return Counts{static_cast<double>(wanted_[set]), static_cast<double>(unwanted_[set])};
    };
    const Counts present = up_to_bin(last);
    Counts below;
    for (int bin = 0; bin <= last; ++bin) {
      const Counts up_to = up_to_bin(bin);
      const Counts here = up_to - below;
      const bool inner = bin > 0 && bin < last;
      // A bound is only ever best at a bin that holds a wanted row.
      if (here.wanted > 0) {
        if (bin < last) visit({column, 0, bin}, up_to);
        if (bin > 0) visit({column, bin, last}, present - below);
        if (inner) visit({column, bin, bin}, here);
      }
      if (inner && last < kMaxBinsToNegate && here.unwanted > here.wanted) {
        visit({column, bin, bin, true}, present - here);
      }
      below = up_to;
    }
  }

  // Keeps the column's most promising test, and the one that pays most as it stands.
  void refine_column(const Node& node, double cost_so_far, int column) {
    const double base_rate = all_.wanted / all_.total();
    Refinement promising{.test = {}, .counts = {}, .rank = promising_.bar()};
    Refinement paying{.test = {}, .counts = {}, .rank = std::max(best_.score, paying_.bar())};
    // Most columns cannot reach either list, which vectors tell far sooner than the tests do.
    const ConditionIndex::Column& bins = index_.columns()[column];
    const double rate = node.counts.wanted / node.counts.total();
    const Ceiling ceiling =
        find_ceiling({&wanted_[bins.first_set], &unwanted_[bins.first_set], bins.bins(),
                      bins.bins() <= kMaxBinsToNegate},
                     {static_cast<float>(objective_.false_alarm), static_cast<float>(base_rate),
                      static_cast<float>(2 * unit_), static_cast<float>(rate),
                      static_cast<float>(node.counts.total())});
    // Pearson's chi-squared is never below what a split tells.
    const double most_told = ceiling.surprise * node.counts.total() / (rate * (1 - rate));
    if (!node.tests.empty() && most_told < kNatsOfLuck * (1 + bins.candidate->cost)) return;
    const double least_cost = cost_so_far + bins.candidate->cost;
    if (ceiling.promise * (1 - kPromiseCostShare * least_cost) <= promising.rank &&
        score_counts(objective_, {ceiling.gain, 0}, least_cost, 1) <= paying.rank) {
      return;
    }
    const auto consider = [&](const BinTest& test, Counts in) {
      // The square of the excess over chance, for each row covered: a chi-squared statistic.
      const double excess = in.wanted - base_rate * in.total();
      const double rows = in.total() + 2 * unit_;
      const bool stands_out = excess > 0 && excess * excess > promising.rank * rows;
      const bool pays = in.wanted - objective_.false_alarm * in.unwanted > paying.rank;
      if (!(stands_out || pays) || in == node.counts) return;
      const double cost = cost_so_far + index_.cost(test);
      const double promise = excess * excess / rows * (1 - kPromiseCostShare * cost);
      if (stands_out && promise > promising.rank) promising = {&node, test, in, promise};
      const double pay = pays ? score_counts(objective_, in, cost, 1) : 0;
      if (pay > paying.rank) paying = {&node, test, in, pay};
    };
    for_each_test(column, consider);
    const auto may_tell = [&](const Refinement& refinement) {
      return refinement.parent != nullptr &&
             (node.tests.empty() ||
              is_telling(node.counts, refinement.counts, index_.cost(refinement.test), 1));
    };
    if (may_tell(promising)) promising_.offer(promising);
    if (may_tell(paying)) paying_.offer(paying);
  }

  const ConditionIndex& index_;
  const Examples& examples_;
  Objective objective_;
  Counts all_;
  double unit_;
  std::vector<Node> beam_;
  Shortlist promising_;
  Shortlist paying_;
  std::vector<std::int32_t> wanted_;
  std::vector<std::int32_t> unwanted_;
  Found best_;
};

// Moves the bound of `test` that faces `direction` outwards, past bins without an unwanted row.
void widen(const ConditionIndex& index, const RowSet& unwanted, BinTest& test, int direction) {
  int& bound = direction < 0 ? test.low : test.high;
  const int end = direction < 0 ? 0 : index.columns()[test.column].bins() - 1;
  int room = 0;
  for (int bin = bound; bin != end; ++room) {
    bin += direction;
    if (index.table().weight(index.passing({{test.column, bin, bin}}, unwanted)) > 0) {
      bound += direction * (room / 2);
      return;
    }
  }
  bound = end;
}

}  // namespace

double score_rule(const ConditionIndex& index, const Examples& examples, const Objective& objective,
                  const Conjunction& tests) {
  const FactTable& table = index.table();
  const Examples in = covered(index, examples, tests);
  return score_counts(objective, count_examples(table, in), index.cost(tests),
                      table.transitions_per_moment(in.wanted));
}

Found find_rule(const ConditionIndex& index, const Examples& examples, const Objective& objective) {
  return BeamSearch(index, examples, objective).run();
}

Conjunction generalise(const ConditionIndex& index, const Examples& examples,
                       const Objective& objective, Conjunction tests) {
  const auto without = [&](std::size_t i) { return all_but(tests, i); };
  for (std::size_t i = 0; i < tests.size() && tests.size() > 1;) {
    const bool pays = score_rule(index, examples, objective, tests) >
                      score_rule(index, examples, objective, without(i));
    if (pays) {
      ++i;
    } else {
      tests = without(i);
    }
  }
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (tests[i].negated) continue;
    const RowSet unwanted = index.passing(without(i), examples.unwanted);
    BinTest wider = tests[i];
    widen(index, unwanted, wider, -1);
    widen(index, unwanted, wider, 1);
    const bool says_nothing =
        wider.low == 0 && wider.high == index.columns()[wider.column].bins() - 1;
    if (!says_nothing) tests[i] = wider;
  }
  return tests;
}

}  // namespace ludovec::rules
