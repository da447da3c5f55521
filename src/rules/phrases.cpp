#include "rules/phrases.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <optional>

#include "rules/facts.h"

namespace ludovec::rules {
namespace {

// In the order of FactKind. {a} is the axis, {b} the other class or the button, {n} the steps.
constexpr auto kFactPhrases = std::to_array<std::string_view>({
    "1",
    "its {a}",
    "its {a} mod {n}",
    "its {size}",
    "its {a} velocity{ago}",
    "its {a} speed",
    "its {a} travel over {n} steps",
    "its last {a} move",
    "its {a} heading",
    "the time since it moved in {a}",
    "its {which} pause in {a}",
    "the time since it turned in {a}",
    "the {a} velocity due by its rhythm",
    "the {a} speed due by its rhythm",
    "its {a} stride",

    "its {a} coasting velocity",
    "its irregularity in {a}",
    "the formation's {low} edge",
    "the formation's {high} edge",
    "its room ahead in {a}",
    "the stick's push along its {a} heading",
    "its age",
    "its age mod {n}",
    "the time since it changed size",
    "the gap to {b}",
    "the coming gap to {b}",
    "the {a} offset to {b}",
    "the {a} direction of {b}",
    "the {a} velocity of {b}",
    "the {a} heading of {b}",
    "the next {a} velocity of {b}",
    "the next {a} offset to {b}",
    "its clearance to {b} in {a}",
    "the number of {b}",
    "the time since {b} appeared",
    "the time since {b} vanished",
    "{b}{ago}",
    "the time for which {b} is held",
    "the stick's {a}{ago}",
    "the clock mod {n}",
    "the {a} scroll",
});
static_assert(kFactPhrases.size() == static_cast<std::size_t>(FactKind::kScroll) + 1);

std::string steps_phrase(int steps) {
  return steps == 1 ? "a step" : fmt::format("{} steps", steps);
}

// Puts the fact's own words into `pattern`.
std::string fill_in(std::string_view pattern, const Game& game, const Fact& fact, int value = 0) {
  const bool is_x = fact.axis == Axis::kX;
  constexpr std::array kWhich = {"last", "second-last", "third-last"};
  return fmt::format(
      fmt::runtime(pattern), fmt::arg("a", is_x ? "x" : "y"),
      fmt::arg("b", fact.other == kNoClass ? fact.button : game.classes[fact.other].name),
      fmt::arg("n", fact.steps),
      fmt::arg("ago", fact.steps == 0 ? "" : fmt::format(" {} ago", steps_phrase(fact.steps))),
      fmt::arg("which", kWhich[fact.steps % kWhich.size()]),
      fmt::arg("size", is_x ? "width" : "height"), fmt::arg("low", is_x ? "left" : "top"),
      fmt::arg("high", is_x ? "right" : "bottom"), fmt::arg("back", direction_word(fact.axis, -1)),
      fmt::arg("on", direction_word(fact.axis, 1)), fmt::arg("v", value));
}

constexpr int kDownwards = Condition::kNoMin;
constexpr int kUpwards = Condition::kNoMax;

// What people say for a common range of a fact.
struct Idiom {
  FactKind kind;
  int min;
  int max;
  std::string_view words;
};

constexpr auto kIdioms = std::to_array<Idiom>({
    {FactKind::kVelocity, 1, kUpwards, "it is moving {on}"},
    {FactKind::kVelocity, kDownwards, -1, "it is moving {back}"},
    {FactKind::kVelocity, 0, kUpwards, "it is not moving {back}"},
    {FactKind::kVelocity, kDownwards, 0, "it is not moving {on}"},
    {FactKind::kVelocity, 0, 0, "it is still in {a}"},
    {FactKind::kSpeed, 0, 0, "it is still in {a}"},
    {FactKind::kSpeed, 1, kUpwards, "it is moving in {a}"},
    {FactKind::kRest, 0, 0, "it has just moved in {a}, or appeared"},
    {FactKind::kHeading, 1, kUpwards, "it is heading {on}"},
    {FactKind::kHeading, kDownwards, -1, "it is heading {back}"},
    {FactKind::kHeading, 0, kUpwards, "it is not heading {back}"},
    {FactKind::kHeading, kDownwards, 0, "it is not heading {on}"},
    {FactKind::kHeading, 0, 0, "it has never moved in {a}"},
    {FactKind::kOtherHeading, 1, kUpwards, "{b} is heading {on}"},
    {FactKind::kOtherHeading, kDownwards, -1, "{b} is heading {back}"},
    {FactKind::kRoom, kDownwards, 0, "it has reached the edge in {a}"},
    {FactKind::kPush, 1, kUpwards, "the stick points the way it is heading in {a}"},
    {FactKind::kPush, kDownwards, -1, "the stick points against its {a} heading"},
    {FactKind::kStick, 0, 0, "the stick is centred in {a}"},
    {FactKind::kStick, 1, kUpwards, "the stick points {on}"},
    {FactKind::kStick, kDownwards, -1, "the stick points {back}"},
    {FactKind::kAge, 0, 0, "it has just appeared"},
    {FactKind::kAge, 1, kUpwards, "it has not just appeared"},
    {FactKind::kGap, kDownwards, 0, "it touches {b}"},
    {FactKind::kGap, kDownwards, -1, "it overlaps {b}"},
    {FactKind::kGapAhead, kDownwards, 0, "it is about to touch {b}"},
    {FactKind::kGapAhead, kDownwards, -1, "it is about to hit {b}"},
    {FactKind::kClearance, kDownwards, 0, "it runs into {b} in {a}"},
    {FactKind::kCount, 0, 0, "there is no {b}"},
    {FactKind::kCount, 1, kUpwards, "there is a {b}"},
    {FactKind::kSinceSpawn, 0, 0, "{b} has just appeared"},
    {FactKind::kSinceVanish, 0, 0, "{b} has just vanished"},
    {FactKind::kButton, 1, kUpwards, "{b} is held"},
    {FactKind::kButton, 1, 1, "{b} is held"},
    {FactKind::kButton, 0, 0, "{b} is not held"},
    {FactKind::kHeldFor, 1, 1, "{b} is just pressed"},
});

bool is_never_negative(FactKind kind) {
  using enum FactKind;
  return std::ranges::count(std::array{kPositionPhase, kSpeed, kRest, kEarlierRest, kRun, kPace,
                                       kIrregularity, kAge, kAgePhase, kSinceResize, kCount,
                                       kSinceSpawn, kSinceVanish, kButton, kHeldFor, kClock},
                            kind) > 0;
}

std::optional<std::string> idiom_for(const Game& game, const Condition& condition) {
  const Fact& fact = condition.fact;
  if (condition.negated) return std::nullopt;
  if (fact.kind == FactKind::kButton && fact.steps > 0 &&
      (condition.min == 1 || condition.max == 0)) {
    return fill_in(condition.max == 0 ? "{b} was not held{ago}" : "{b} was held{ago}", game, fact);
  }
  for (const Idiom& idiom : kIdioms) {
    if (fact.steps == 0 && idiom.kind == fact.kind && idiom.min == condition.min &&
        idiom.max == condition.max) {
      return fill_in(idiom.words, game, fact);
    }
  }
  if (fact.kind == FactKind::kRest && condition.min > 0 && condition.max == kUpwards) {
    return fill_in("it has rested in {a} for ", game, fact) + steps_phrase(condition.min);
  }
  if (condition.min != kDownwards || condition.max == kUpwards) return std::nullopt;
  const bool overlaps = condition.max < 0;
  const int pixels = overlaps ? -std::max(condition.max, -kNoValue) : condition.max;
  if (fact.kind == FactKind::kRoom && !overlaps) {
    return fill_in("it is within {v} of the edge ahead in {a}", game, fact, pixels);
  }
  if (fact.kind == FactKind::kGap) {
    return fill_in(overlaps ? "it overlaps {b} by {v}" : "it is within {v} of {b}", game, fact,
                   pixels);
  }
  if (fact.kind == FactKind::kGapAhead) {
    return fill_in(
        overlaps ? "it is about to overlap {b} by {v}" : "it is about to come within {v} of {b}",
        game, fact, pixels);
  }
  return std::nullopt;
}

std::string range_phrase(const Condition& condition) {
  const char* verb = condition.negated ? "is not" : "is";
  if (condition.min == condition.max) return fmt::format("{} {}", verb, condition.min);
  if (condition.min == kDownwards) return fmt::format("{} at most {}", verb, condition.max);
  if (condition.max == kUpwards) return fmt::format("{} at least {}", verb, condition.min);
  return fmt::format("{} {} to {}", verb, condition.min, condition.max);
}

// What people say for a common effect.
struct MotionIdiom {
  FactKind kind;
  float factor;
  std::string_view words;
};

constexpr auto kMotionIdioms = std::to_array<MotionIdiom>({
    {FactKind::kVelocity, 1, "keeps its {a} velocity"},
    {FactKind::kVelocity, -1, "reverses its {a} velocity"},
    {FactKind::kVelocity, 0.5F, "halves its {a} velocity"},
    {FactKind::kLastMove, 1, "repeats its last {a} move"},
    {FactKind::kLastMove, -1, "reverses its last {a} move"},
    {FactKind::kRhythm, 1, "keeps its {a} rhythm"},
    {FactKind::kStride, 1, "carries on in {a} at its own pace"},
    {FactKind::kStride, -1, "turns round in {a} at its own pace"},
    {FactKind::kPace, 1, "moves {on} at its own pace"},
    {FactKind::kPace, -1, "moves {back} at its own pace"},
    {FactKind::kCoast, 1, "coasts on in {a}"},
    {FactKind::kScroll, 1, "scrolls in {a} with the scenery"},
    {FactKind::kOtherNext, 1, "moves in {a} with {b}"},
    {FactKind::kOtherVelocity, 1, "copies the {a} velocity of {b}"},
    {FactKind::kOffsetNext, 1, "lines up in {a} with {b}"},
});

std::optional<std::string> motion_idiom(const Game& game, const Effect& effect) {
  const Fact& source = effect.source;
  if (source.steps > 0) {
    if (source.kind != FactKind::kVelocity || effect.factor != 1) return std::nullopt;
    return fill_in("repeats its {a} velocity of{ago}", game, source);
  }
  for (const MotionIdiom& idiom : kMotionIdioms) {
    if (idiom.kind == source.kind && idiom.factor == effect.factor)
      return fill_in(idiom.words, game, source);
  }
  const int speed = std::abs(static_cast<int>(effect.factor));
  const bool forwards = effect.factor > 0;
  if (source.kind == FactKind::kHeading) {
    return fill_in(forwards ? "moves on by {v} in {a}" : "turns back by {v} in {a}", game, source,
                   speed);
  }
  if (source.kind == FactKind::kOtherHeading && forwards) {
    return fill_in("moves by {v} in {a} the way that {b} faces", game, source, speed);
  }
  if (source.kind == FactKind::kStick) {
    return fill_in(
        forwards ? "follows the stick by {v} in {a}" : "goes against the stick by {v} in {a}", game,
        source, speed);
  }
  if (source.kind == FactKind::kSide) {
    return fill_in(forwards ? "heads for {b} by {v} in {a}" : "flees from {b} by {v} in {a}", game,
                   source, speed);
  }
  return std::nullopt;
}

}  // namespace

const char* direction_word(Axis axis, int sign) {
  if (axis == Axis::kX) return sign < 0 ? "left" : "right";
  return sign < 0 ? "up" : "down";
}

std::string fact_phrase(const Game& game, const Fact& fact) {
  return fill_in(kFactPhrases.at(static_cast<std::size_t>(fact.kind)), game, fact);
}

std::string condition_phrase(const Game& game, const Condition& condition) {
  Condition plain = condition;
  if (is_never_negative(plain.fact.kind) && plain.max == 0) plain.min = 0;
  if (auto idiom = idiom_for(game, plain)) return std::move(*idiom);
  return fmt::format("{} {}", fact_phrase(game, plain.fact), range_phrase(plain));
}

std::string motion_phrase(const Game& game, const Effect& effect, Axis axis) {
  const char letter = axis == Axis::kX ? 'x' : 'y';
  if (effect.factor == 0) {
    if (effect.amount == 0) return fmt::format("stands still in {}", letter);
    return fmt::format("moves {} by {}", direction_word(axis, effect.amount),
                       std::abs(effect.amount));
  }
  if (const int odd = effect_velocity(effect, 1);
      effect.source == Fact{FactKind::kAgePhase, {}, 2} && sign(odd) * sign(effect.amount) > 0) {
    return fmt::format("moves {} by {} and {} in turn", direction_word(axis, odd),
                       std::min(std::abs(effect.amount), std::abs(odd)),
                       std::max(std::abs(effect.amount), std::abs(odd)));
  }
  const bool same_axis = effect.source.axis == axis;
  if (same_axis && effect.source.kind == FactKind::kPosition && effect.factor == -1) {
    return fmt::format("goes to {} = {}", letter, effect.amount);
  }
  if (same_axis && effect.source == Fact{FactKind::kVelocity, axis} && effect.factor == 1 &&
      effect.amount != 0) {
    return fmt::format("accelerates {} by {}", direction_word(axis, effect.amount),
                       std::abs(effect.amount));
  }
  const std::optional<std::string> idiom = same_axis ? motion_idiom(game, effect) : std::nullopt;
  std::string phrase = idiom.value_or(fmt::format("sets its {} velocity to {} times {}", letter,
                                                  effect.factor, fact_phrase(game, effect.source)));
  if (effect.amount == 0) return phrase;
  return fmt::format("{} {} {}", phrase, effect.amount < 0 ? "minus" : "plus",
                     std::abs(effect.amount));
}

}  // namespace ludovec::rules
