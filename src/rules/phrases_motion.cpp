// What a motion effect does, in plain English.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <optional>

#include "rules/facts.h"
#include "rules/phrases.h"

namespace ludovec::rules {
namespace {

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
    {FactKind::kFaster, 1, "speeds up by 1 in {a}"},
    {FactKind::kSlower, 1, "slows down by 1 in {a}"},
    {FactKind::kStrideInArea, 1, "carries on in {a} at its own pace, up to the edge"},
    {FactKind::kLikely, 1, "keeps its {a} rhythm, within its last two velocities"},
    {FactKind::kLaunch, 1, "sets off in {a} as the last of its class did"},
    {FactKind::kComingDiagonal, 1, "moves on in y as fast as in x"},
    {FactKind::kCoast, 1, "coasts on in {a}"},
    {FactKind::kScroll, 1, "scrolls in {a} with the scenery"},
    {FactKind::kOtherNext, 1, "moves in {a} with {b}"},
    {FactKind::kOtherVelocity, 1, "copies the {a} velocity of {b}"},
    {FactKind::kOffsetNext, 1, "lines up in {a} with {b}"},
});

std::optional<std::string> motion_idiom(const Game& game, const Effect& effect) {
  const Fact& source = effect.source;
  if (source.steps > 0) {
    if (effect.factor != 1) return std::nullopt;
    if (source.kind == FactKind::kStride)
      return fill_in("carries on in {a} at its speed of{ago}", game, source);
    if (source.kind != FactKind::kVelocity) return std::nullopt;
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

std::string sum_phrase(const Game& game, const std::vector<Term>& terms) {
  std::string text;
  for (const Term& term : terms) {
    const bool is_first = text.empty();
    if (!is_first) text += term.factor < 0 ? " minus " : " plus ";
    text += fmt::format("{} times {}", is_first ? term.factor : std::abs(term.factor),
                        fact_phrase(game, term.fact));
  }
  return text;
}

}  // namespace

std::string motion_phrase(const Game& game, const Effect& effect, Axis axis) {
  const char letter = axis == Axis::kX ? 'x' : 'y';
  if (!effect.terms.empty()) {
    const Effect plain = {effect.source, effect.factor, effect.amount};
    const std::string sum = sum_phrase(game, effect.terms);
    if (plain == Effect{}) return fmt::format("sets its {} velocity to {}", letter, sum);
    return fmt::format("{}, plus {}", motion_phrase(game, plain, axis), sum);
  }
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
  const bool same_axis =
      (tells_coming_move(effect.source.kind) ? Axis::kY : effect.source.axis) == axis;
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
