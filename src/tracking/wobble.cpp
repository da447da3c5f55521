#include "tracking/wobble.h"

#include <array>
#include <cmath>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace ludovec::tracking {
namespace {

constexpr int kMaxShift = 2;
constexpr int kShiftRounds = 12;
constexpr float kJerkCap = 9;  // A true turn or jump is not to be smoothed away.
constexpr float kLeastRelief = 4;
constexpr float kLeastReliefShare = 0.2F;

/// For each shift of one sprite along one axis, the sum of squared accelerations that it is part
/// of.
using Jerks = std::array<float, 2 * kMaxShift + 1>;

struct Term {
  const Stay* stay = nullptr;
  float weight = 0;
};

/// Adds one acceleration, the weighted sum of the positions of some stays.
void add_jerk(std::array<Term, 3> terms, int Box::*axis, std::unordered_map<int, Jerks>& jerks) {
  float jerk = 0;
  for (const Term& term : terms) jerk += term.weight * static_cast<float>(term.stay->box.*axis);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const int sprite = terms[i].stay->sprite;
    float lever = terms[i].weight;
    for (std::size_t j = i + 1; j < terms.size(); ++j) {
      if (terms[j].stay->sprite == sprite) lever += std::exchange(terms[j].weight, 0.0F);
    }
    if (std::abs(lever) < 1e-3F) continue;
    Jerks& sums = jerks[sprite];
    for (int shift = -kMaxShift; shift <= kMaxShift; ++shift) {
      const float shifted = jerk + lever * static_cast<float>(shift);
      sums[shift + kMaxShift] += std::min(shifted * shifted, kJerkCap);
    }
  }
}

std::unordered_map<int, Jerks> measure_jerks(std::span<Trail* const> trails, int Box::*axis) {
  std::unordered_map<int, Jerks> jerks;
  const auto rate = [](const Stay& from, const Stay& to) {
    return 1.0F / static_cast<float>(to.frame - from.end() + 1);
  };
  for (const Trail* trail : trails) {
    for (std::size_t i = 1; i + 1 < trail->stays.size(); ++i) {
      const Stay* stay = &trail->stays[i];
      if (stay[-1].sprite == stay->sprite && stay[1].sprite == stay->sprite) continue;
      const float in = rate(stay[-1], *stay);
      const float out = rate(*stay, stay[1]);
      if (stay->length == 1) {
        add_jerk({{{stay - 1, in}, {stay, -in - out}, {stay + 1, out}}}, axis, jerks);
      } else {
        add_jerk({{{stay - 1, -in}, {stay, in}, {stay, 0}}}, axis, jerks);
        add_jerk({{{stay + 1, out}, {stay, -out}, {stay, 0}}}, axis, jerks);
      }
    }
  }
  return jerks;
}

/// Makes the one shift that helps most. False if none helps enough.
bool shift_one_sprite(std::span<Trail* const> trails, int Box::*axis, int Point::*inset) {
  std::tuple<float, int, int> best{kLeastRelief, -1, 0};
  for (const auto& [sprite, sums] : measure_jerks(trails, axis)) {
    const auto least = std::ranges::min_element(sums);
    const float relief = sums[kMaxShift] - *least;
    if (relief < kLeastReliefShare * sums[kMaxShift]) continue;
    best = std::max(best, {relief, sprite, static_cast<int>(least - sums.begin()) - kMaxShift});
  }
  const auto [relief, sprite, shift] = best;
  if (sprite < 0) return false;
  for (Trail* trail : trails) {
    for (Stay& stay : trail->stays) {
      if (stay.sprite != sprite) continue;
      stay.box.*axis += shift;
      stay.inset.*inset -= shift;
    }
  }
  return true;
}

}  // namespace

void remove_wobble(std::span<Trail* const> trails) {
  for (int round = 0; round < kShiftRounds && shift_one_sprite(trails, &Box::x, &Point::x);
       ++round) {
  }
  for (int round = 0; round < kShiftRounds && shift_one_sprite(trails, &Box::y, &Point::y);
       ++round) {
  }
}

}  // namespace ludovec::tracking
