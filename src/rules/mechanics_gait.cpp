// Measures how a class usually moves along one axis.
#include <algorithm>
#include <cstdlib>

#include "rules/mechanics.h"

namespace ludovec::rules {
namespace {

// A class moves in steps if this share of its pauses is within a step of the median.
constexpr double kRegularPauses = 0.6;
// It must take this share of the steps that are due by that pause.
constexpr double kStepsTaken = 0.25;

}  // namespace

Gait measure_gait(const Evidence& evidence, Axis axis, RowSet rows) {
  Gait gait{std::move(rows), {}, std::vector<int>(evidence.table().transitions.size())};
  std::vector<int> speeds;
  evidence.table().rows.for_each(
      [&](std::size_t row) { gait.next[row] = evidence.travel(row, 1, axis); });
  gait.moving = gait.rows.where([&](std::size_t row) {
    if (gait.next[row] != 0)
      speeds.insert(speeds.end(), evidence.table().weight(row), std::abs(gait.next[row]));
    return gait.next[row] != 0;
  });
  gait.speed = quantile(speeds, 0.5);
  const Fact rest{FactKind::kRest, axis};
  // The wait for an entity's first move is no pause between two steps.
  const RowSet later = evidence.where({{{FactKind::kHeading, axis}, 0, 0, true}}, gait.moving);
  const int pause = quantile(evidence.values(rest, later), 0.5);
  const Condition regular{rest, std::max(1, pause - 1), pause + 1};
  const RowSet resumed = evidence.where({regular}, later);
  const RowSet overdue = evidence.where({at_least(rest, pause + 2)}, gait.rows);
  if (evidence.share(resumed, later) >= kRegularPauses &&
      evidence.share(later, gait.moving) >= kStepsTaken &&
      evidence.share(overdue, gait.rows) < kRegularPauses &&
      evidence.share(gait.moving, gait.rows) * (pause + 1) >= kStepsTaken) {
    gait.pause = pause;
  }
  return gait;
}

Gait measure_gait(const Evidence& evidence, Axis axis) {
  return measure_gait(evidence, axis, evidence.survivors());
}

double mean_speed(const Evidence& evidence, const Gait& gait, const RowSet& rows) {
  double sum = 0;
  rows.for_each([&](std::size_t row) {
    sum += evidence.table().weight(row) * std::min(std::abs(gait.next[row]), 3 * gait.speed);
  });
  return sum / evidence.table().weight(rows);
}

Effect keeping_on(const Evidence& evidence, const Gait& gait, Axis axis, const RowSet& rows) {
  const std::array<Effect, 3> ways = {
      Effect(), {{FactKind::kStride, axis}, 1}, {{FactKind::kRhythm, axis}, 1}};
  return std::ranges::max(ways, {}, [&](const Effect& way) {
    return evidence.table().weight(evidence.moved_as(way, gait.next, rows));
  });
}

}  // namespace ludovec::rules
