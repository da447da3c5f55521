#include "rules/facts.h"

#include <algorithm>
#include <cstdlib>

namespace ludovec::rules {
namespace {

constexpr unsigned kOwn = FactSpec::kSubject;
constexpr unsigned kOwnAxis = kOwn | FactSpec::kAxis;
constexpr unsigned kPair = kOwn | FactSpec::kOther;
constexpr unsigned kPairAxis = kPair | FactSpec::kAxis;
constexpr int kLongestPeriod = 4096;
constexpr int kDriftUnits = 12;
constexpr int kRemembered = MotionHistory::kLength;

// In the order of FactKind.
constexpr auto kFactSpecs = std::to_array<FactSpec>({
    {FactKind::kOne, "one"},
    {FactKind::kPosition, "position", kOwnAxis},
    {FactKind::kPositionPhase, "position_phase", kOwnAxis, 2, kLongestPeriod},
    {FactKind::kSize, "size", kOwnAxis},
    {FactKind::kVelocity, "velocity", kOwnAxis, 0, kRemembered - 1},
    {FactKind::kSpeed, "speed", kOwnAxis, 0, kRemembered - 1},
    {FactKind::kTravel, "travel", kOwnAxis, 1, kRemembered},
    {FactKind::kLastMove, "last_move", kOwnAxis},
    {FactKind::kHeading, "heading", kOwnAxis},
    {FactKind::kRest, "rest", kOwnAxis},
    {FactKind::kEarlierRest, "earlier_rest", kOwnAxis, 0, MotionHistory::kPauses - 1},
    {FactKind::kRun, "run", kOwnAxis},
    {FactKind::kRhythm, "rhythm", kOwnAxis},
    {FactKind::kPace, "pace", kOwnAxis},
    {FactKind::kStride, "stride", kOwnAxis, 0, kRemembered - 1},
    {FactKind::kCoast, "coast", kOwnAxis},
    {FactKind::kIrregularity, "irregularity", kOwnAxis},
    {FactKind::kFormationLow, "formation_low", kOwnAxis},
    {FactKind::kFormationHigh, "formation_high", kOwnAxis},
    {FactKind::kRoom, "room", kOwnAxis},
    {FactKind::kPush, "push", kOwnAxis},
    {FactKind::kDrift, "drift", kOwnAxis, 1, kRemembered},
    {FactKind::kAdvance, "advance", kOwnAxis, 1, kRemembered},
    {FactKind::kSpeedUp, "speed_up", kOwnAxis, 1, kRemembered / 2},
    {FactKind::kMomentum, "momentum", kOwnAxis},
    {FactKind::kSteady, "steady", kOwnAxis},
    {FactKind::kRestLeft, "rest_left", kOwnAxis, 0, MotionHistory::kPauses - 1},
    {FactKind::kFaster, "faster", kOwnAxis},
    {FactKind::kSlower, "slower", kOwnAxis},
    {FactKind::kStrideInArea, "stride_in_area", kOwnAxis},
    {FactKind::kLikely, "likely", kOwnAxis},
    {FactKind::kLaunch, "launch", kOwnAxis},
    {FactKind::kStickRoom, "stick_room", kOwnAxis},
    {FactKind::kComingSpeed, "coming_speed", kOwn},
    {FactKind::kComingChange, "coming_change", kOwn},
    {FactKind::kComingAdvance, "coming_advance", kOwn},
    {FactKind::kComingDiagonal, "coming_diagonal", kOwn},
    {FactKind::kTotalSpeed, "total_speed", kOwn},
    {FactKind::kAge, "age", kOwn},
    {FactKind::kAgePhase, "age_phase", kOwn, 2, kLongestPeriod},
    {FactKind::kSinceResize, "since_resize", kOwn},
    {FactKind::kGap, "gap", kPair},
    {FactKind::kGapAhead, "gap_ahead", kPair},
    {FactKind::kOffset, "offset", kPairAxis},
    {FactKind::kSide, "side", kPairAxis},
    {FactKind::kGapAlong, "gap_along", kPairAxis},
    {FactKind::kOtherVelocity, "other_velocity", kPairAxis},
    {FactKind::kOtherHeading, "other_heading", kPairAxis},
    {FactKind::kOtherNext, "other_next", kPairAxis},
    {FactKind::kOffsetNext, "offset_next", kPairAxis},
    {FactKind::kClearance, "clearance", kPairAxis},
    {FactKind::kCount, "count", FactSpec::kOther},
    {FactKind::kSinceSpawn, "since_spawn", FactSpec::kOther},
    {FactKind::kSinceVanish, "since_vanish", FactSpec::kOther},
    {FactKind::kButton, "button", FactSpec::kButton, 0, ButtonState::kMemory - 1},
    {FactKind::kHeldFor, "held_for", FactSpec::kButton},
    {FactKind::kStick, "stick", FactSpec::kAxis, 0, ButtonState::kMemory - 1},
    {FactKind::kStickFor, "stick_for", FactSpec::kAxis},
    {FactKind::kStickSum, "stick_sum", FactSpec::kAxis},
    {FactKind::kClock, "clock", 0, 2, kClockPeriod},
    {FactKind::kScroll, "scroll", FactSpec::kAxis},
});
static_assert(kFactSpecs.size() == static_cast<std::size_t>(FactKind::kScroll) + 1);

int within_16_bits(int value) { return std::clamp(value, -kNoValue + 1, kNoValue - 1); }

int travel(const MotionHistory& motion, int steps) {
  int sum = 0;
  for (int ago = 0; ago < steps; ++ago) sum += motion.velocity(ago);
  return sum;
}

int room_towards(int direction, const World& world, const Entity& subject, Axis axis) {
  const ClassProfile* profile = world.profile(subject.cls);
  if (direction == 0 || profile == nullptr || profile->bounds.area == Box{}) return kFar;
  const Box area = profile->bounds.area;
  const Box box = profile->formation == 0 ? subject.box : world.formation_box(subject.cls);
  return direction < 0 ? low_edge(box, axis) - low_edge(area, axis)
                       : high_edge(area, axis) - high_edge(box, axis);
}

int own_fact(const Fact& fact, const World& world, const Entity& subject) {
  const MotionHistory& motion = subject.on(fact.axis);
  const int heading = motion.heading();
  switch (fact.kind) {
    case FactKind::kPosition:
      return low_edge(subject.box, fact.axis);
    case FactKind::kPositionPhase:
      return (low_edge(subject.box, fact.axis) % fact.steps + fact.steps) % fact.steps;
    case FactKind::kSize:
      return length(subject.box, fact.axis);
    case FactKind::kVelocity:
      return motion.velocity(fact.steps);
    case FactKind::kSpeed:
      return std::abs(motion.velocity(fact.steps));
    case FactKind::kTravel:
      return travel(motion, fact.steps);
    case FactKind::kLastMove:
      return motion.last_move();
    case FactKind::kHeading:
      return heading;
    case FactKind::kRest:
      return motion.rest();
    case FactKind::kEarlierRest:
      return motion.earlier_rest(fact.steps);
    case FactKind::kRun:
      return motion.run();
    case FactKind::kRhythm:
      return motion.rhythm();
    case FactKind::kPace:
      return motion.pace();
    case FactKind::kStride:
      return heading * (fact.steps == 0 ? motion.pace() : std::abs(motion.velocity(fact.steps)));
    case FactKind::kCoast:
      return motion.coast();
    case FactKind::kIrregularity:
      return motion.irregularity();
    case FactKind::kFormationLow:
      return low_edge(world.formation_box(subject.cls), fact.axis);
    case FactKind::kFormationHigh:
      return high_edge(world.formation_box(subject.cls), fact.axis);
    case FactKind::kRoom:
      return room_towards(heading, world, subject, fact.axis);
    case FactKind::kPush:
      return world.stick(fact.axis, 0) * heading;
    case FactKind::kDrift:
      return kDriftUnits * travel(motion, fact.steps) / std::clamp(subject.age, 1, fact.steps);
    case FactKind::kAdvance:
      return travel(motion, fact.steps) * heading;
    case FactKind::kSpeedUp:
      return (2 * travel(motion, fact.steps) - travel(motion, 2 * fact.steps)) * heading;
    case FactKind::kMomentum:
      return motion.momentum();
    case FactKind::kSteady:
      return motion.steady();
    case FactKind::kRestLeft:
      return motion.earlier_rest(fact.steps) - motion.rest();
    case FactKind::kFaster:
      return motion.velocity() + heading;
    case FactKind::kSlower:
      return motion.velocity() - heading;
    case FactKind::kStrideInArea:
      return heading *
             std::clamp(room_towards(heading, world, subject, fact.axis), 0, motion.pace());
    case FactKind::kLikely:
      return std::clamp(motion.rhythm(), std::min(motion.velocity(), motion.velocity(1)),
                        std::max(motion.velocity(), motion.velocity(1)));
    case FactKind::kLaunch:
      return along(world.launch(subject.cls), fact.axis);
    case FactKind::kStickRoom:
      return room_towards(world.stick(fact.axis, 0), world, subject, fact.axis);
    case FactKind::kTotalSpeed:
      return std::abs(subject.velocity().x) + std::abs(subject.velocity().y);
    case FactKind::kComingSpeed:
      return std::abs(world.coming_x());
    case FactKind::kComingChange:
      return std::abs(world.coming_x() - subject.velocity().x);
    case FactKind::kComingAdvance:
      return world.coming_x() * subject.on(Axis::kX).heading();
    case FactKind::kComingDiagonal:
      return std::abs(world.coming_x()) * subject.on(Axis::kY).heading();
    case FactKind::kAge:
      return std::min(subject.age, kFar);
    case FactKind::kAgePhase:
      return subject.age % fact.steps;
    default:
      return subject.since_resize;
  }
}

int pair_fact(const Fact& fact, const World& world, const Entity& subject) {
  if (fact.kind == FactKind::kGapAhead) return within_16_bits(world.gap_ahead(subject, fact.other));
  if (fact.kind == FactKind::kClearance)
    return within_16_bits(world.clearance(subject, fact.other, fact.axis));
  const Entity* other = world.nearest(subject, fact.other);
  if (other == nullptr) return fact.kind == FactKind::kGap ? kFar : kNoValue;
  const int offset = centre(other->box, fact.axis) - centre(subject.box, fact.axis);
  switch (fact.kind) {
    case FactKind::kGap:
      return within_16_bits(std::min(gap_between(subject.box, other->box), kFar));
    case FactKind::kOffset:
      return within_16_bits(offset);
    case FactKind::kSide:
      return sign(offset);
    case FactKind::kGapAlong:
      return within_16_bits(gap_along(subject.box, other->box, fact.axis));
    case FactKind::kOtherVelocity:
      return other->on(fact.axis).velocity();
    case FactKind::kOtherHeading:
      return other->on(fact.axis).heading();
    case FactKind::kOtherNext:
      return within_16_bits(along(other->next, fact.axis));
    default:
      return within_16_bits(offset + along(other->next, fact.axis));
  }
}

int button_fact(const Fact& fact, const World& world) {
  const ButtonState* button = world.button(fact.button);
  if (button == nullptr) return 0;
  if (fact.kind == FactKind::kHeldFor) return button->held_for;
  return static_cast<int>(button->history >> fact.steps & 1U);
}

int world_fact(const Fact& fact, const World& world) {
  switch (fact.kind) {
    case FactKind::kCount:
      return world.count(fact.other);
    case FactKind::kSinceSpawn:
      return world.since_spawn(fact.other);
    case FactKind::kSinceVanish:
      return world.since_vanish(fact.other);
    case FactKind::kButton:
    case FactKind::kHeldFor:
      return button_fact(fact, world);
    case FactKind::kStick:
      return world.stick(fact.axis, fact.steps);
    case FactKind::kStickFor:
      return world.stick_for(fact.axis);
    case FactKind::kStickSum:
      return world.stick(fact.axis, 0) + world.stick(fact.axis, 1);
    case FactKind::kClock:
      return world.clock() % fact.steps;
    case FactKind::kScroll:
      return along(world.scroll(), fact.axis);
    default:
      return 1;
  }
}

}  // namespace

std::span<const FactSpec> fact_specs() { return kFactSpecs; }

const FactSpec& spec_of(FactKind kind) { return kFactSpecs[static_cast<std::size_t>(kind)]; }

int fact_value(const Fact& fact, const World& world, const Entity* subject) {
  const FactSpec& spec = spec_of(fact.kind);
  if (!spec.uses(FactSpec::kSubject)) return within_16_bits(world_fact(fact, world));
  if (spec.uses(FactSpec::kOther)) return pair_fact(fact, world, *subject);
  return within_16_bits(own_fact(fact, world, *subject));
}

bool holds(const Condition& condition, const World& world, const Entity* subject) {
  return admits(condition, fact_value(condition.fact, world, subject));
}

}  // namespace ludovec::rules
