#include "rules/evidence.h"

#include <algorithm>

#include "rules/facts.h"

namespace ludovec::rules {

Condition at_most(Fact fact, int max) { return {std::move(fact), Condition::kNoMin, max}; }
Condition at_least(Fact fact, int min) { return {std::move(fact), min, Condition::kNoMax}; }

Condition beyond(Fact fact, int bound, int way) {
  return way > 0 ? at_least(std::move(fact), bound) : at_most(std::move(fact), bound);
}

int quantile(std::vector<int> values, double share) {
  if (values.empty()) return 0;
  const auto rank =
      std::min(static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size())),
               std::ssize(values) - 1);
  std::ranges::nth_element(values, values.begin() + rank);
  return values[rank];
}

bool Evidence::is_mobile(int cls) const { return study_.survey.classes[cls].is_mobile(); }

bool Evidence::is_shot(int cls) const {
  constexpr double kFromPlayer = 0.125;
  return study_.player != kNoClass && cls != study_.player && is_mobile(cls) &&
         std::ranges::any_of(study_.sources, [&](const BirthSource& source) {
           return source.cls == cls && source.parent == study_.player &&
                  source.share >= kFromPlayer;
         });
}

std::vector<Fact> Evidence::facts(FactKind kind, Axis axis) const {
  std::vector<Fact> found;
  for (const Candidate& candidate : table_.candidates) {
    const Fact& fact = candidate.fact;
    if (fact.kind == kind && fact.axis == axis && fact.steps == 0) found.push_back(fact);
  }
  return found;
}

std::span<const std::int16_t> Evidence::column(const Fact& fact) const {
  const auto found = std::ranges::find(table_.candidates, fact, &Candidate::fact);
  if (found == table_.candidates.end()) return {};
  return table_.column(found - table_.candidates.begin());
}

std::vector<int> Evidence::values(const Fact& fact, const RowSet& rows) const {
  std::vector<int> found;
  const std::span<const std::int16_t> all = column(fact);
  if (!all.empty()) rows.for_each([&](std::size_t row) { found.push_back(all[row]); });
  return found;
}

RowSet Evidence::where(const std::vector<Condition>& conditions, RowSet rows) const {
  for (const Condition& condition : conditions) {
    const std::span<const std::int16_t> all = column(condition.fact);
    rows = rows.where([&](std::size_t row) { return !all.empty() && admits(condition, all[row]); });
  }
  return rows;
}

double Evidence::share(const RowSet& part, const RowSet& rows) const {
  return table_.weight(part & rows) / std::max(1.0, table_.weight(rows));
}

int Evidence::occasions(const RowSet& rows) const {
  constexpr int kPause = 4;
  std::vector<int> moments;
  rows.for_each([&](std::size_t row) { moments.push_back(table_.transitions[row].moment); });
  std::ranges::sort(moments);
  int count = 0;
  for (std::size_t i = 0; i < moments.size(); ++i)
    count += static_cast<int>(i == 0 || moments[i] > moments[i - 1] + kPause);
  return count;
}

RowSet Evidence::moved_as(const Effect& effect, std::span<const int> next,
                          const RowSet& rows) const {
  const std::span<const std::int16_t> source = column(effect.source);
  std::vector<std::span<const std::int16_t>> terms;
  terms.reserve(effect.terms.size());
  for (const Term& term : effect.terms) terms.push_back(column(term.fact));
  return rows.where([&](std::size_t row) {
    const int sum =
        terms.empty() ? 0 : sum_of_terms(effect, [&](std::size_t i) { return terms[i][row]; });
    return next[row] == effect_velocity(effect, source.empty() ? 0 : source[row]) + sum;
  });
}

int Evidence::travel(std::size_t row, int steps, Axis axis) const {
  int distance = 0;
  follow(row, steps, [&](Point move) {
    distance += along(move, axis);
    return true;
  });
  return distance;
}

RowSet Evidence::lulls() const {
  return table_.rows.where([&](std::size_t row) {
    const Transition& step = table_.transitions[row];
    return study_.setbacks[step.clip].is_lull(study_.clips[step.clip].clip().rows[step.row].frame);
  });
}

RowSet Evidence::ending_within(int steps) const {
  return table_.rows.where(
      [&](std::size_t row) { return follow(row, steps, [](Point) { return true; }); });
}

RowSet Evidence::newborn() const {
  return where({at_most({FactKind::kAge}, 0)}, table_.rows).where([&](std::size_t row) {
    return !mends(row).is_heir(table_.transitions[row].row);
  });
}

RowSet Evidence::survivors() const {
  return table_.rows.where([&](std::size_t row) {
    const Transition& step = table_.transitions[row];
    return study_.clips[step.clip].next(step.row) != Timeline::kNoRow;
  });
}

}  // namespace ludovec::rules
