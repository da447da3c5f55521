#include "remix/transform.h"

#include <algorithm>
#include <cmath>

#include "ludovec/limits.h"
#include "rules/geometry.h"

namespace ludovec::remixing {
namespace {

// The unit of a fact's value, which says how it changes with the class.
enum class Unit { kPlace, kSize, kVelocity, kSign, kOther };

Unit unit_of(FactKind kind) {
  switch (kind) {
    case FactKind::kPosition:
    case FactKind::kFormationLow:
    case FactKind::kFormationHigh:
      return Unit::kPlace;
    case FactKind::kSize:
      return Unit::kSize;
    case FactKind::kVelocity:
    case FactKind::kSpeed:
    case FactKind::kTravel:
    case FactKind::kLastMove:
    case FactKind::kRhythm:
    case FactKind::kPace:
    case FactKind::kStride:
    case FactKind::kCoast:
    case FactKind::kDrift:
    case FactKind::kAdvance:
    case FactKind::kSpeedUp:
    case FactKind::kMomentum:
    case FactKind::kFaster:
    case FactKind::kSlower:
    case FactKind::kStrideInArea:
    case FactKind::kLikely:
    case FactKind::kLaunch:
    case FactKind::kComingSpeed:
    case FactKind::kComingChange:
    case FactKind::kComingAdvance:
    case FactKind::kComingDiagonal:
    case FactKind::kTotalSpeed:
      return Unit::kVelocity;
    case FactKind::kOne:
    case FactKind::kHeading:
    case FactKind::kSide:
    case FactKind::kOtherHeading:
    case FactKind::kButton:
    case FactKind::kStick:
    case FactKind::kStickSum:
    case FactKind::kPush:
      return Unit::kSign;
    default:
      return Unit::kOther;
  }
}

int to_pixels(double value) {
  constexpr double kMost = limits::kCoordinate;
  return static_cast<int>(std::lround(std::clamp(value, -kMost, kMost)));
}

int scaled_but_not_to_zero(int value, double factor) {
  const int result = to_pixels(value * factor);
  return result == 0 ? rules::sign(value) : result;
}

int transformed_bound(int bound, const Fact& fact, const Transform& transform) {
  if (bound == Condition::kNoMin || bound == Condition::kNoMax) return bound;
  switch (unit_of(fact.kind)) {
    case Unit::kPlace:
      return transform.place(bound, fact.axis);
    case Unit::kSize:
      return transform.size(bound, fact.axis);
    case Unit::kVelocity:
      return transform.velocity(bound);
    default:
      return bound;
  }
}

void transform_motion(Effect& effect, Axis axis, const Transform& transform) {
  // A move by two distances in turn goes by the phase of its age.
  const bool is_steady = effect.factor == 0 || effect.source.kind == FactKind::kAgePhase;
  const Unit unit = is_steady ? Unit::kVelocity : unit_of(effect.source.kind);
  double times_place = unit == Unit::kPlace ? effect.factor : 0;
  for (Term& term : effect.terms) {
    if (unit_of(term.fact.kind) == Unit::kPlace) times_place += term.factor;
    if (unit_of(term.fact.kind) != Unit::kSign) continue;
    constexpr double kMost = limits::kEffectFactor;
    term.factor = static_cast<float>(std::clamp(term.factor * transform.haste, -kMost, kMost));
  }
  if (times_place != 0) {
    // "Minus its position, plus so much" is a jump to a place, and a share of that a pull to it.
    const Transform::Along& along = transform.axes[static_cast<int>(axis)];
    effect.amount = to_pixels(along.stretch * effect.amount - times_place * along.shift);
  } else if (unit != Unit::kOther) {
    effect.amount = transform.velocity(effect.amount);
  }
  if (unit == Unit::kSign) {
    effect.factor = static_cast<float>(transform.velocity(to_pixels(effect.factor)));
  }
}

}  // namespace

int Transform::place(int value, Axis axis) const {
  const Along& along = axes[static_cast<int>(axis)];
  return to_pixels(along.stretch * value + along.shift);
}

int Transform::size(int value, Axis axis) const {
  return scaled_but_not_to_zero(value, axes[static_cast<int>(axis)].growth);
}

int Transform::velocity(int value) const { return scaled_but_not_to_zero(value, haste); }

Point Transform::size(Point value) const {
  return {size(value.x, Axis::kX), size(value.y, Axis::kY)};
}

Box Transform::area(Box value) const {
  const Point corner = {place(value.x, Axis::kX), place(value.y, Axis::kY)};
  return {corner.x, corner.y, place(value.x + value.w, Axis::kX) - corner.x,
          place(value.y + value.h, Axis::kY) - corner.y};
}

Box pushed_into(Box box, Box area) {
  box.x = std::max(area.x, std::min(box.x, area.x + area.w - box.w));
  box.y = std::max(area.y, std::min(box.y, area.y + area.h - box.h));
  return box;
}

Box fitted_into(Box box, Box area) {
  return pushed_into({box.x, box.y, std::min(box.w, area.w), std::min(box.h, area.h)}, area);
}

Rule transformed(Rule rule, const Transform& transform) {
  // The conditions of a birth beside a parent are about the parent, which stays as it is.
  if (rule.parent == kNoClass) {
    for (Condition& condition : rule.conditions) {
      condition.min = transformed_bound(condition.min, condition.fact, transform);
      condition.max = transformed_bound(condition.max, condition.fact, transform);
    }
  }
  for (Outcome& outcome : rule.outcomes) {
    Effect& effect = outcome.effect;
    if (rules::is_motion(rule.aspect))
      transform_motion(effect, rules::axis_of(rule.aspect), transform);
    effect.size = transform.size(effect.size);
    if (rule.aspect == Aspect::kSpawn && rule.parent == kNoClass) {
      effect.at = {transform.place(effect.at.x, Axis::kX), transform.place(effect.at.y, Axis::kY)};
    }
  }
  return rule;
}

StartEntity transformed(StartEntity entity, const Transform& transform) {
  const Box old = entity.box;
  const Point size = transform.size({old.w, old.h});
  entity.box = {transform.place(old.x, Axis::kX), transform.place(old.y, Axis::kY), size.x, size.y};
  for (Point& velocity : entity.velocities) {
    velocity = {transform.velocity(velocity.x), transform.velocity(velocity.y)};
  }
  return entity;
}

EntityClass transformed(EntityClass look, const Transform& transform) {
  for (Image& sprite : look.sprites) {
    const Point size = transform.size({sprite.width, sprite.height});
    sprite =
        resize(sprite, std::min(size.x, limits::kFrameSide), std::min(size.y, limits::kFrameSide));
  }
  return look;
}

ClassProfile transformed(ClassProfile profile, const Transform& transform) {
  for (EntityState& state : profile.states) {
    state = {
        transform.size(state.size_x, Axis::kX),      transform.size(state.size_y, Axis::kY),
        transform.velocity(state.velocity_x),        transform.velocity(state.velocity_y),
        transform.place(state.position_x, Axis::kX), transform.place(state.position_y, Axis::kY)};
  }
  std::ranges::sort(profile.states);
  profile.states.erase(std::ranges::unique(profile.states).begin(), profile.states.end());
  profile.bounds.area = transform.area(profile.bounds.area);
  return profile;
}

}  // namespace ludovec::remixing
