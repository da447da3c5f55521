#include "remix/reaim.h"

#include <numeric>

#include "remix/traits.h"
#include "remix/transform.h"

namespace ludovec::remixing {
namespace {

// "When 10 of the 36 aliens are left" becomes "when 3 of the 9 segments are".
void rescale_count(Condition& condition, int most_before, int most_after) {
  if (most_before == 0 || most_after == 0 || most_before == most_after) return;
  const Transform scale{.axes = {}, .haste = 1.0 * most_after / most_before};
  if (condition.min != Condition::kNoMin) condition.min = scale.velocity(condition.min);
  if (condition.max != Condition::kNoMax) condition.max = scale.velocity(condition.max);
}

// What came out of the top middle of its parent still does, whatever the sizes of the two.
int reanchored(int offset, int child_before, int parent_before, int child_after, int parent_after) {
  if (child_before == child_after && parent_before == parent_after) return offset;
  if (offset + child_before <= 0) return offset + child_before - child_after;
  if (offset >= parent_before) return offset - parent_before + parent_after;
  return (2 * offset + child_before) * parent_after / (2 * parent_before) - child_after / 2;
}

struct Recasting {
  const Game& from;
  const Game& to;
  const Counterparts& counterparts;

  [[nodiscard]] Point size_before(int cls) const { return usual_size(from.profiles[cls].states); }
  [[nodiscard]] Point size_after(int cls) const {
    return usual_size(to.profiles[counterparts[cls]].states);
  }

  void adapt(Effect& effect, const Rule& rule) const {
    if (effect.becomes != kNoClass && size_before(effect.becomes) != size_after(effect.becomes)) {
      effect.size = size_after(effect.becomes);
    }
    if (rule.parent == kNoClass) return;
    const Point child = size_before(rule.cls);
    const Point parent = size_before(rule.parent);
    const Point new_child = size_after(rule.cls);
    const Point new_parent = size_after(rule.parent);
    effect.at = {reanchored(effect.at.x, child.x, parent.x, new_child.x, new_parent.x),
                 reanchored(effect.at.y, child.y, parent.y, new_child.y, new_parent.y)};
    if (child != new_child) effect.size = new_child;
  }
};

}  // namespace

std::optional<Rule> reaimed(Rule rule, const Game& from, const Game& to,
                            const Counterparts& counterparts) {
  bool complete = true;
  for_each_class(rule, [&](int cls) { complete = complete && counterparts[cls] != kNoClass; });
  if (!complete) return std::nullopt;
  for (Condition& condition : rule.conditions) {
    if (condition.fact.kind != FactKind::kCount) continue;
    const int cls = condition.fact.other;
    rescale_count(condition, from.profiles[cls].bounds.most,
                  to.profiles[counterparts[cls]].bounds.most);
  }
  for (Outcome& outcome : rule.outcomes)
    Recasting{from, to, counterparts}.adapt(outcome.effect, rule);
  for_each_class(rule, [&](int& cls) { cls = counterparts[cls]; });
  return rule;
}

Counterparts themselves(const Game& game) {
  Counterparts counterparts(game.classes.size());
  std::iota(counterparts.begin(), counterparts.end(), 0);
  return counterparts;
}

}  // namespace ludovec::remixing
