#include "rules/sums.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "ludovec/limits.h"
#include "rules/facts.h"

namespace ludovec::rules {
namespace {

constexpr int kMostTerms = 6;
constexpr std::size_t kFewestFitted = 30;
constexpr std::size_t kMostFitted = 1500;

// Facts that change sign in a mirror, as a velocity does.
bool is_directed(FactKind kind) {
  using enum FactKind;
  return std::ranges::count(
             std::array{kVelocity, kDrift, kRhythm, kStride, kHeading, kLaunch, kSide,
                        kOtherVelocity, kOtherNext, kOtherHeading, kStick, kScroll},
             kind) > 0;
}

// Least squares by forward selection. `gram` is that of the facts, with the target last.
// A fact must remove the share `least_gain` of the error that is left.
Eigen::VectorXd sparse_fit(Eigen::MatrixXd gram, double least_gain) {
  const Eigen::Index target = gram.rows() - 1;
  constexpr double kRidge = 3;
  gram.diagonal().array() += kRidge;
  std::vector<Eigen::Index> chosen;
  while (std::ssize(chosen) < kMostTerms) {
    Eigen::Index best = -1;
    double most = least_gain * gram(target, target);
    for (Eigen::Index i = 0; i < target; ++i) {
      const double gain = gram(i, target) * gram(i, target) / gram(i, i);
      if (gain > most && std::ranges::count(chosen, i) == 0)
        std::tie(best, most) = std::pair(i, gain);
    }
    if (best < 0) break;
    // One step of Gauss-Jordan elimination, which leaves the weights in the last column.
    const Eigen::RowVectorXd pivot = gram.row(best) / gram(best, best);
    gram -= gram.col(best).eval() * pivot;
    gram.row(best) = pivot;
    chosen.push_back(best);
  }
  Eigen::VectorXd weights = Eigen::VectorXd::Zero(target);
  for (const Eigen::Index i : chosen) weights[i] = gram(i, target);
  return weights;
}

// The last column of `data` is the target. Rows that fit badly, as at a bounce, count for less in
// each round; `errors` is a first guess at those.
Eigen::VectorXd robust_fit(const Eigen::MatrixXd& data, const Eigen::ArrayXd& stands_for,
                           Eigen::ArrayXd errors) {
  constexpr int kRounds = 4;
  constexpr double kRowsForTerm = 8;
  const Eigen::Index target = data.cols() - 1;
  Eigen::VectorXd weights;
  for (int round = 0; round < kRounds; ++round) {
    const Eigen::MatrixXd trusted =
        data.array().colwise() * (stands_for / (1 + errors.square())).sqrt();
    weights = sparse_fit(trusted.transpose().lazyProduct(trusted),
                         kRowsForTerm / static_cast<double>(data.rows()));
    errors = data.leftCols(target).lazyProduct(weights) - data.col(target);
  }
  return weights;
}

std::vector<std::size_t> directed_columns(const Evidence& evidence, Axis axis) {
  const std::vector<Candidate>& candidates = evidence.table().candidates;
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (candidates[i].individual && evidence.profile().formation != 0) continue;
    if (candidates[i].fact.axis == axis && is_directed(candidates[i].fact.kind))
      columns.push_back(i);
  }
  return columns;
}

}  // namespace

std::optional<Effect> fit_sum(const Evidence& evidence, Axis axis, std::span<const int> next,
                              const RowSet& rows) {
  constexpr int kBriefRest = 3;
  constexpr double kUsualChange = 4;
  constexpr double kDecimals = 1000;
  std::vector<std::size_t> lively;
  evidence
      .where({at_most({FactKind::kRest, axis}, kBriefRest), at_least({FactKind::kAge}, 1)}, rows)
      .for_each([&](std::size_t row) { lively.push_back(row); });
  if (lively.size() < kFewestFitted) return std::nullopt;

  const FactTable& table = evidence.table();
  const std::vector<std::size_t> columns = directed_columns(evidence, axis);
  const auto velocity = evidence.column({FactKind::kVelocity, axis});
  const auto count = static_cast<Eigen::Index>(std::min(lively.size(), kMostFitted));
  const Eigen::Index target = std::ssize(columns);
  Eigen::MatrixXd data(count, target + 1);
  Eigen::ArrayXd errors(count);
  Eigen::ArrayXd stands_for(count);
  for (Eigen::Index i = 0; i < count; ++i) {
    const std::size_t row = lively[i * lively.size() / count];
    for (Eigen::Index j = 0; j < target; ++j) {
      const int value = table.column(columns[j])[row];
      data(i, j) = value == kNoValue ? 0 : value;
    }
    data(i, target) = next[row];
    errors[i] = (next[row] - velocity[row]) / kUsualChange;
    stands_for[i] = table.weight(row);
  }
  const Eigen::VectorXd weights = robust_fit(data, stands_for, errors);
  Effect sum;
  for (Eigen::Index j = 0; j < target; ++j) {
    const auto factor = static_cast<float>(std::round(weights[j] * kDecimals) / kDecimals);
    if (factor != 0 && std::abs(factor) <= limits::kEffectFactor)
      sum.terms.push_back({table.candidates[columns[j]].fact, factor});
  }
  return sum.terms.size() < 2 ? std::nullopt : std::optional(sum);
}

}  // namespace ludovec::rules
