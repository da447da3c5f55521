#include "rules/second_thoughts.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace ludovec::rules {
namespace {

// Each velocity that is put forward gets votes, and the one with most is taken. The weights are
// those that put most steps right in the development games.
constexpr float kForRule = 2.3F;
constexpr float kForRuleOdds = 0.3F;
constexpr float kForRhythm = -0.2F;
constexpr float kForCoasting = 0.07F;  // taken off for each third of a pixel
// Times the entity's share of misses, these go to its rule and to every rival.
constexpr float kForMissing = -0.8F;
constexpr float kForRivals = 1.2F;
// For a habit's share in each view, where it agrees with the rule and where it is a rival.
constexpr std::array<float, kViews> kForAgreeing = {0.9F, 0.7F, 0.8F, 1,   0.8F,
                                                    0.3F, 0.7F, 0.2F, 0.4F};
constexpr std::array<float, kViews> kForDiffering = {0.6F, 1.3F, 0.9F, 0.9F, 0.3F,
                                                     1,    2.5F, 0.3F, 0.2F};

class Ballot {
 public:
  void add(int velocity, float votes) {
    const auto cast = std::span(tallies_).first(size_);
    const auto place = std::ranges::find(cast, velocity, &Tally::velocity) - cast.begin();
    if (place == std::ssize(cast)) tallies_[size_++] = {velocity, 0};
    tallies_[place].votes += votes;
  }

  [[nodiscard]] int winner(const MotionHistory& motion) const {
    constexpr int kFarOff = 6;
    const int coasting = motion.momentum() * motion.heading();
    const auto votes = [&](Tally tally) {
      const int off =
          std::min(std::abs(MotionHistory::kMomentumUnits * tally.velocity - coasting), kFarOff);
      return tally.votes - kForCoasting * static_cast<float>(off);
    };
    return std::ranges::max(std::span(tallies_).first(size_), {}, votes).velocity;
  }

 private:
  struct Tally {
    int velocity;
    float votes;
  };

  std::array<Tally, 2 + kViews * Habits::kKept> tallies_{};
  std::size_t size_ = 0;
};

}  // namespace

SecondThoughts::SecondThoughts(const Game& game, const Timeline& timeline)
    : game_(game), timeline_(timeline), rule_records_(game.rules.size() + 1) {}

void SecondThoughts::RuleRecord::count(bool was_right) {
  constexpr float kFading = 0.97F;
  right = faded(right, kFading);
  wrong = faded(wrong, kFading);
  ++(was_right ? right : wrong);
}

void SecondThoughts::settle(Claim& claim, int velocity) {
  constexpr float kFading = 0.75F;
  if (!claim.open) return;
  for (const Situation situation : claim.situations) habits_.note(situation, velocity);
  const bool right = velocity == claim.by_rule;
  claim.hits = kFading * claim.hits + (right ? 1 - kFading : 0);
  rule_records_[claim.rule + 1].count(right);
}

// A rule starts with its confidence, as if from a few cases.
float SecondThoughts::log_odds(int rule) const {
  constexpr float kCases = 3;
  constexpr float kNeverSure = 0.15F;
  const float confidence = rule == kNoRule ? 0.5F : game_.rules[rule].confidence;
  const RuleRecord record = rule_records_[rule + 1];
  return std::log((record.right + kCases * confidence + kNeverSure) /
                  (record.wrong + kCases * (1 - confidence) + kNeverSure));
}

int SecondThoughts::weigh(const Claim& claim, const MotionHistory& motion) const {
  const float misses = 1 - claim.hits;
  const float odds = log_odds(claim.rule);
  // Most rules have a clean record, and need no vote.
  constexpr float kSafeOdds = 3.5F;
  constexpr float kSafeMisses = 0.02F;
  if (odds > kSafeOdds && misses < kSafeMisses) return claim.by_rule;
  const float for_rival = kForRivals * misses;
  Ballot ballot;
  ballot.add(claim.by_rule, kForRule + kForRuleOdds * odds + kForMissing * misses);
  if (motion.rhythm() != claim.by_rule) ballot.add(motion.rhythm(), kForRhythm + for_rival);
  for (std::size_t view = 0; view < kViews; ++view) {
    for (const auto [velocity, share] : habits_.recall(claim.situations[view])) {
      if (share == 0) continue;
      const bool agrees = velocity == claim.by_rule;
      ballot.add(velocity, share * (agrees ? kForAgreeing[view] : kForDiffering[view] + for_rival));
    }
  }
  return ballot.winner(motion);
}

void SecondThoughts::revise(int frame, const World& world, Plan& plan) {
  constexpr int kMostFalseEnds = 2;
  constexpr int kSettlingSteps = 3;
  std::swap(before_, now_);
  now_.clear();
  for (const int row : timeline_.rows(frame)) {
    const int previous = timeline_.previous(row);
    const Entity& entity = world.entity(row - timeline_.first_row(frame));
    Record& record = now_.emplace_back(previous == Timeline::kNoRow
                                           ? Record()
                                           : before_[previous - timeline_.first_row(frame - 1)]);
    for (const Axis axis : kAxes)
      settle(record.claims[static_cast<int>(axis)], entity.on(axis).velocity());
  }
  for (int index = 0; index < world.size(); ++index) {
    const Entity& entity = world.entity(index);
    Record& record = now_[index];
    Fate& fate = plan.fates[index];
    Point correction;
    for (const Axis axis : kAxes) {
      Claim& claim = record.claims[static_cast<int>(axis)];
      claim.rule = fate.rule(motion_aspect(axis));
      claim.by_rule = along(displacement(entity.box, fate.box), axis);
      // Most entities never move along an axis.
      claim.open =
          claim.by_rule != 0 || entity.on(axis).heading() != 0 || entity.age < kSettlingSteps;
      if (!claim.open) continue;
      claim.situations = situations_of(world, entity, axis, claim.by_rule);
      component(correction, axis) = weigh(claim, entity.on(axis)) - claim.by_rule;
    }
    fate.box = within_limits(shifted(fate.box, correction));
    record.false_ends = fate.vanishes ? record.false_ends + 1 : 0;
    fate.vanishes = fate.vanishes && record.false_ends <= kMostFalseEnds;
  }
}

}  // namespace ludovec::rules
