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
    "its {a} speed{ago}",
    "its {a} travel over {span}",
    "its last {a} move",
    "its {a} heading",
    "the time since it moved in {a}",
    "its {which} pause in {a}",
    "the time since it turned in {a}",
    "the {a} velocity due by its rhythm",
    "the {a} speed due by its rhythm",
    "its {a} stride{ago}",
    "its {a} coasting velocity",
    "its irregularity in {a}",
    "the formation's {low} edge",
    "the formation's {high} edge",
    "its room ahead in {a}",
    "the stick's push along its {a} heading",
    "its {a} drift over {span}",
    "its advance in {a} over {span}",
    "its gain of {a} speed over {span}",
    "its {a} coasting speed, in thirds of a pixel,",
    "the time since its {a} velocity changed",
    "the time left of a pause in {a} as long as its {which}",
    "its {a} velocity, 1 faster",
    "its {a} velocity, 1 slower",
    "its {a} stride, up to the edge",
    "the middle of its {a} rhythm and its last two {a} velocities",
    "the first {a} velocity of the latest of its class",
    "its room in {a} where the stick points",
    "its coming x speed",
    "the coming change of its x velocity",
    "its coming advance in x",
    "its coming x speed along its y heading",
    "its total speed",
    "its age",
    "its age mod {n}",
    "the time since it changed size",
    "the gap to {b}",
    "the coming gap to {b}",
    "the {a} offset to {b}",
    "the {a} direction of {b}",
    "the {a} gap to {b}",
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
    "the time since the stick changed in {a}",
    "the stick's {a} over two steps",
    "the clock mod {n}",
    "the {a} scroll",
});
static_assert(kFactPhrases.size() == static_cast<std::size_t>(FactKind::kScroll) + 1);

std::string steps_phrase(int steps) {
  return steps == 1 ? "a step" : fmt::format("{} steps", steps);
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
    {FactKind::kGap, kFar, kUpwards, "no {b} is in sight"},
    {FactKind::kGapAhead, kDownwards, 0, "it is about to touch {b}"},
    {FactKind::kGapAhead, kDownwards, -1, "it is about to hit {b}"},
    {FactKind::kClearance, kDownwards, 0, "it runs into {b} in {a}"},
    {FactKind::kClearance, kDownwards, -1, "it runs right into {b} in {a}"},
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
  return std::ranges::count(
             std::array{kPositionPhase, kSpeed,        kRest,        kEarlierRest, kRun,
                        kPace,          kIrregularity, kAge,         kAgePhase,    kSinceResize,
                        kCount,         kSinceSpawn,   kSinceVanish, kButton,      kHeldFor,
                        kClock,         kSteady,       kStickFor,    kTotalSpeed,  kComingSpeed,
                        kComingChange},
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

}  // namespace

std::string fill_in(std::string_view pattern, const Game& game, const Fact& fact, int value) {
  const bool is_x = fact.axis == Axis::kX;
  constexpr std::array kWhich = {"last", "second-last", "third-last"};
  return fmt::format(
      fmt::runtime(pattern), fmt::arg("a", is_x ? "x" : "y"),
      fmt::arg("b", fact.other == kNoClass ? fact.button : game.classes[fact.other].name),
      fmt::arg("n", fact.steps), fmt::arg("span", steps_phrase(fact.steps)),
      fmt::arg("ago", fact.steps == 0 ? "" : fmt::format(" {} ago", steps_phrase(fact.steps))),
      fmt::arg("which", kWhich[fact.steps % kWhich.size()]),
      fmt::arg("size", is_x ? "width" : "height"), fmt::arg("low", is_x ? "left" : "top"),
      fmt::arg("high", is_x ? "right" : "bottom"), fmt::arg("back", direction_word(fact.axis, -1)),
      fmt::arg("on", direction_word(fact.axis, 1)), fmt::arg("v", value));
}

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

}  // namespace ludovec::rules
