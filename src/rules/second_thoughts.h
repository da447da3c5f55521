// Weighs what the rules say against what a clip has shown so far.
#pragma once

#include <vector>

#include "rules/habits.h"
#include "rules/rulebook.h"
#include "rules/timeline.h"

namespace ludovec::rules {

/// A clip may show what the rules never met, such as a later level. Where a class keeps defying
/// them in the same way, or an entity outlives its predicted end, the clip is believed.
class SecondThoughts {
 public:
  /// Both must outlive it.
  SecondThoughts(const Game& game, const Timeline& timeline);

  /// Revises the fates of a frame, from earlier frames alone. Call it for each frame in order.
  void revise(int frame, const World& world, Plan& plan);

 private:
  /// What was said of an entity along one axis, and how such claims have fared.
  struct Claim {
    Situations situations;
    bool open = false;  ///< It awaits the next frame.
    int rule = kNoRule;
    int by_rule = 0;
    float hits = 1;  ///< The fading share of them that were right.
  };
  struct Record {
    std::array<Claim, 2> claims;
    int false_ends = 0;
  };
  struct RuleRecord {
    float right = 0;
    float wrong = 0;

    void count(bool was_right);
  };

  void settle(Claim& claim, int velocity);
  [[nodiscard]] float log_odds(int rule) const;
  [[nodiscard]] int weigh(const Claim& claim, const MotionHistory& motion) const;

  const Game& game_;
  const Timeline& timeline_;
  Habits habits_;
  std::vector<RuleRecord> rule_records_;  // from kNoRule on
  std::vector<Record> before_;
  std::vector<Record> now_;
};

}  // namespace ludovec::rules
