// The rule language: facts about an entity, conditions on them, and effects. All plain data.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "ludovec/image.h"

namespace ludovec {

inline constexpr int kNoClass = -1;

enum class Axis : std::uint8_t { kX, kY };

/// A fact is a whole number about an entity or its world. docs/rules.md lists them.
enum class FactKind : std::uint8_t {
  kOne,  ///< Always 1.
  // About the entity, along Fact::axis.
  kPosition,
  kPositionPhase,  ///< Position modulo `steps`.
  kSize,
  kVelocity,      ///< `steps` steps ago; 0 is the latest.
  kSpeed,         ///< Likewise.
  kTravel,        ///< Distance moved over the last `steps` steps.
  kLastMove,      ///< The latest velocity that was not 0.
  kHeading,       ///< The sign of that.
  kRest,          ///< Steps since it moved.
  kEarlierRest,   ///< The length of an earlier pause; `steps` 0 is the latest.
  kRun,           ///< Steps since it turned.
  kRhythm,        ///< The velocity that continues the pattern of its velocities.
  kPace,          ///< The speed that continues the pattern of its speeds.
  kStride,        ///< Heading times pace, or times its speed `steps` steps ago.
  kCoast,         ///< The velocity that continues a straight line through its noisy positions.
  kIrregularity,  ///< How badly its velocities fit any pattern, from 0.
  kFormationLow,  ///< Left or top edge of its class, or of the formation that the class is in.
  kFormationHigh,
  kRoom,     ///< From it, or its formation, to the edge of its class's area that it is heading for.
  kPush,     ///< 1 if the stick points where it is heading, -1 if the other way.
  kDrift,    ///< Its mean velocity over `steps` steps, or its life, in twelfths of a pixel.
  kAdvance,  ///< Travel, counted along its heading.
  kSpeedUp,  ///< Its advance over the last `steps` steps, less that over as many before.
  kMomentum,      ///< Its coasting speed, in thirds of a pixel.
  kSteady,        ///< Steps since its velocity changed.
  kRestLeft,      ///< The length of an earlier pause, less that of this one.
  kFaster,        ///< Its velocity plus its heading.
  kSlower,        ///< Its velocity minus its heading.
  kStrideInArea,  ///< Its stride, cut short at the edge of its class's area.
  kLikely,        ///< The middle one of its rhythm and its last two velocities.
  kLaunch,        ///< The first velocity of the latest entity of its class.
  kStickRoom,     ///< From it to the edge of its class's area that the stick points at.
  // About the x move that it is about to make, which is decided before the y move.
  kComingSpeed,
  kComingChange,    ///< How far that move is from its x velocity.
  kComingAdvance,   ///< That move, counted along its x heading.
  kComingDiagonal,  ///< The speed of that move times its y heading.
  // About the entity.
  kTotalSpeed,  ///< Its x speed plus its y speed.
  kAge,
  kAgePhase,  ///< Age modulo `steps`.
  kSinceResize,
  // About the nearest entity of class Fact::other.
  kGap,       ///< Pixels between the two boxes: 0 where they touch, negative where they overlap.
  kGapAhead,  ///< The least gap during the next step, if both keep their velocities.
  kOffset,    ///< From this entity's centre to that one's.
  kSide,      ///< The sign of that.
  kGapAlong,  ///< The gap along one axis.
  kOtherVelocity,
  kOtherHeading,
  kOtherNext,   ///< The velocity it is about to have. The player moves first, so its is known.
  kOffsetNext,  ///< The offset to where it is about to be.
  kClearance,   ///< After one more move, the gap to the first one in its path along the axis.
  // About the world.
  kCount,        ///< Of class Fact::other.
  kSinceSpawn,   ///< Steps since one of Fact::other appeared.
  kSinceVanish,  ///< Steps since one of Fact::other vanished.
  kButton,       ///< 1 if Fact::button is held, `steps` steps ago.
  kHeldFor,      ///< Steps for which Fact::button has been held; 1 when just pressed.
  kStick,        ///< 1 for RIGHT or DOWN and -1 for LEFT or UP, `steps` steps ago.
  kStickFor,     ///< Steps since the stick changed.
  kStickSum,     ///< The stick now plus the stick a step ago.
  kClock,        ///< The count of the game's clock, modulo `steps`.
  kScroll,       ///< How far the camera moved the scenery in the last step.
};

/// Fields that its kind does not use keep their defaults.
struct Fact {
  FactKind kind = FactKind::kOne;
  Axis axis = Axis::kX;
  int steps = 0;
  int other = kNoClass;  ///< Index into Game::classes.
  std::string button{};
  auto operator<=>(const Fact&) const = default;
};

/// Holds when the fact lies in [min, max], or outside it if `negated`. The offset or velocity of
/// a class that is absent has no value, and no condition on it holds.
struct Condition {
  static constexpr int kNoMin = std::numeric_limits<int>::min();
  static constexpr int kNoMax = std::numeric_limits<int>::max();

  Fact fact;
  int min = kNoMin;
  int max = kNoMax;
  bool negated = false;
  bool operator==(const Condition&) const = default;
};

/// What a rule decides. Each class has an ordered list for each; the first match fires.
enum class Aspect : std::uint8_t { kMoveX, kMoveY, kLook, kVanish, kSpawn };

/// `factor` times a fact.
struct Term {
  Fact fact;
  float factor = 1;
  bool operator==(const Term&) const = default;
};

/// What happens. Which fields count depends on the rule's aspect; vanishing needs none.
struct Effect {
  /// Motion: the next velocity is `factor` * `source` + `amount`, rounded towards 0.
  Fact source{};
  float factor = 0;
  int amount = 0;
  /// Look: the new size, and the new class or kNoClass; size 0 x 0 for no change. Spawn: the size.
  Point size{};
  int becomes = kNoClass;
  /// Spawn: the new corner, from the parent's corner or else from the screen's.
  Point at{};
  /// Motion: the sum of these, rounded to the nearest, is added to the velocity.
  std::vector<Term> terms{};
  bool operator==(const Effect&) const = default;
};

struct Outcome {
  Effect effect;
  float chance = 1;
  bool operator==(const Outcome&) const = default;
};

struct Rule {
  int cls = 0;  ///< The class that moves, changes, vanishes or appears.
  Aspect aspect = Aspect::kMoveX;
  /// Spawn only: the class that it appears beside. The conditions are then about that parent.
  int parent = kNoClass;
  std::vector<Condition> conditions;
  /// Likeliest first; never empty. For vanishing and spawning the chances add up to the chance
  /// that anything happens; for the other aspects they are relative.
  std::vector<Outcome> outcomes;
  std::int64_t support = 0;  ///< Transitions in which it fired; a drawn-out death counts once.
  float confidence = 1;      ///< The share of those in which it was right.
  /// A detail sharpens predictions one step ahead, often from a symptom. The engine leaves details
  /// out, and runs on the other rules: the game's mechanics.
  bool detail = false;
  /// For a learned mechanic that leaves nothing to chance: the share of its firings in which things
  /// went as it said, give or take a few steps and pixels. Those while the player is dying count
  /// only for vanishing.
  std::optional<float> borne_out{};
  bool operator==(const Rule&) const = default;
};

/// Calls `visit` on each class index that `rule` holds. It may change those of a mutable rule.
template <typename RuleType, typename Visitor>
void for_each_class(RuleType& rule, Visitor visit) {
  const auto visit_if_set = [&](auto& index) {
    if (index != kNoClass) visit(index);
  };
  visit(rule.cls);
  visit_if_set(rule.parent);
  for (auto& condition : rule.conditions) visit_if_set(condition.fact.other);
  for (auto& outcome : rule.outcomes) {
    visit_if_set(outcome.effect.source.other);
    visit_if_set(outcome.effect.becomes);
    for (auto& term : outcome.effect.terms) visit_if_set(term.fact.other);
  }
}

}  // namespace ludovec
