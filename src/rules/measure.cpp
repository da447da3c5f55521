// Holds the learned rules against every transition, and collects the states of each class.
#include <algorithm>
#include <cmath>

#include "rules/rulebook.h"
#include "rules/study.h"
#include "rules/upshot.h"

namespace ludovec::rules {
namespace {

// Three significant digits are plenty for a share, and keep a game file readable.
float rounded_share(double share) {
  if (share <= 0) return 0;
  const double scale = std::pow(10.0, 2 - std::floor(std::log10(share)));
  return static_cast<float>(std::round(share * scale) / scale);
}

void sort_states(std::vector<EntityState>& states) {
  std::ranges::sort(states);
  states.erase(std::unique(states.begin(), states.end()), states.end());
}

// A rule that leaves things to chance cannot be borne out or refuted by one case.
bool is_certain(const Rule& rule) {
  constexpr float kNearlyOne = 0.99F;
  if (!is_event(rule.aspect)) return rule.outcomes.size() == 1;
  float chance = 0;
  for (const Outcome& outcome : rule.outcomes) chance += outcome.chance;
  return chance >= kNearlyOne;
}

// In the engine, a death or a step after a rest ends its own cause. In a clip the cause may last.
bool fires_once(const Rule& rule) {
  if (rule.aspect == Aspect::kVanish) return is_certain(rule);
  return std::ranges::any_of(rule.conditions, [](const Condition& condition) {
    return condition.fact.kind == FactKind::kRest && condition.min > 0;
  });
}

class RuleTally {
 public:
  explicit RuleTally(Study& study)
      : study_(study),
        game_(study.game),
        steps_(game_.rules.size()),
        right_(game_.rules.size()),
        in_play_(game_.rules.size()),
        borne_out_(game_.rules.size()),
        tidy_at_(game_.classes.size()) {}

  // Mechanics are judged as they run in the engine, and details as they do in a prediction.
  void add_frame(const Timeline& clip, int frame, const Plan& plan, Details details) {
    counts_details_ = details == Details::kWith;
    in_lull_ = Upshot(study_, clip).is_lull(frame);
    for (const int row : clip.rows(frame)) {
      if (!study_.survey.classes[clip.cls(row)].learned) continue;
      const Fate& fate = plan.fates[row - clip.first_row(frame)];
      if (counts_details_) add_state(clip, row, fate);
      if (clip.continues(frame)) add_fate(clip, frame, row, fate);
    }
    if (!counts_details_) earlier_ = plan.fates;
    if (!clip.continues(frame) || plan.births.empty()) return;
    newborn_.clear();
    for (const int row : clip.rows(frame + 1)) {
      if (clip.previous(row) == Timeline::kNoRow) newborn_.push_back(row);
    }
    for (const Birth& birth : plan.births) add_birth(clip, frame, birth);
  }

  void finish() {
    for (std::size_t i = 0; i < game_.rules.size(); ++i) {
      Rule& rule = game_.rules[i];
      const auto steps = static_cast<double>(std::max<std::int64_t>(steps_[i], 1));
      rule.confidence = rounded_share(static_cast<double>(right_[i]) / steps);
      if (in_play_[i] > 0 && is_certain(rule))
        rule.borne_out = rounded_share(1.0 * borne_out_[i] / static_cast<double>(in_play_[i]));
      if (rule.aspect == Aspect::kVanish && rule.detail)
        rule.outcomes.front().chance = rule.confidence;
      for (Outcome& outcome : rule.outcomes) outcome.chance = rounded_share(outcome.chance);
    }
    std::erase_if(game_.rules, [](const Rule& rule) { return rule.support == 0 && rule.detail; });
    for (ClassProfile& profile : game_.profiles) sort_states(profile.states);
  }

 private:
  // `roughly` is asked about a mechanic that was not exactly right. `again` says that it fired for
  // the same entity in the step before.
  template <typename Test>
  void count(int index, bool right, bool again, Test roughly) {
    if (index == kNoRule || game_.rules[index].detail != counts_details_) return;
    Rule& rule = game_.rules[index];
    ++steps_[index];
    right_[index] += static_cast<int>(right);
    const bool drags_on = again && fires_once(rule);
    if (!drags_on || rule.aspect != Aspect::kVanish) ++rule.support;
    if (counts_details_ || drags_on || (in_lull_ && rule.aspect != Aspect::kVanish)) return;
    ++in_play_[index];
    borne_out_[index] += static_cast<int>(right || roughly());
  }

  void add_fate(const Timeline& clip, int frame, int row, const Fate& fate) {
    const int next = clip.next(row);
    const int previous = clip.previous(row);
    const Upshot upshot(study_, clip);
    const auto judge = [&](Aspect aspect, bool right, auto roughly) {
      const bool again =
          !counts_details_ && previous != Timeline::kNoRow &&
          earlier_[previous - clip.first_row(frame - 1)].rule(aspect) == fate.rule(aspect);
      count(fate.rule(aspect), right, again, roughly);
    };
    judge(Aspect::kVanish, next == Timeline::kNoRow, [&] { return upshot.ends(row); });
    if (next == Timeline::kNoRow) return;
    const Box box = clip.box(next);
    for (const Axis axis : kAxes) {
      judge(motion_aspect(axis), low_edge(fate.box, axis) == low_edge(box, axis),
            [&] { return upshot.moves_as(row, fate, axis); });
    }
    judge(Aspect::kLook, fate.box.w == box.w && fate.box.h == box.h && fate.cls == clip.cls(next),
          [] { return false; });
  }

  // Right if one appears at any of the rule's places.
  void add_birth(const Timeline& clip, int frame, const Birth& birth) {
    const Rule& rule = game_.rules[birth.rule];
    const bool right = std::ranges::any_of(newborn_, [&](int row) {
      return clip.cls(row) == rule.cls &&
             std::ranges::any_of(rule.outcomes, [&](const Outcome& outcome) {
               const Point at = outcome.effect.at;
               return same_place(shifted({at.x, at.y, 0, 0}, birth.origin), clip.box(row));
             });
    });
    count(birth.rule, right, false, [&] { return Upshot(study_, clip).appears(rule.cls, frame); });
  }

  void add_state(const Timeline& clip, int row, const Fate& fate) {
    const Box box = clip.box(row);
    const Point velocity = clip.velocity(row);
    const bool fired = std::ranges::any_of(fate.rules, [](int rule) { return rule != kNoRule; });
    if (!fired && velocity != Point{}) return;
    const int previous = clip.previous(row);
    const bool as_before = previous != Timeline::kNoRow && clip.box(previous) == box &&
                           clip.velocity(previous) == Point{} &&
                           clip.cls(previous) == clip.cls(row);
    if (as_before) return;
    std::vector<EntityState>& states = game_.profiles[clip.cls(row)].states;
    states.push_back({box.w, box.h, velocity.x, velocity.y, box.x, box.y});
    // Weeding out repeats whenever the list has doubled keeps it near its final size.
    constexpr std::size_t kSlack = 1 << 16;
    if (std::size_t& tidy_at = tidy_at_[clip.cls(row)]; states.size() > tidy_at + kSlack) {
      sort_states(states);
      tidy_at = 2 * states.size();
    }
  }

  const Study& study_;
  Game& game_;
  std::vector<std::int64_t> steps_;  // in which each rule fired
  std::vector<std::int64_t> right_;
  std::vector<std::int64_t> in_play_;  // firings outside lulls
  std::vector<std::int64_t> borne_out_;
  std::vector<std::size_t> tidy_at_;
  std::vector<int> newborn_;
  std::vector<Fate> earlier_;  // what the mechanics said in the frame before
  bool counts_details_ = false;
  bool in_lull_ = false;
};

}  // namespace

void measure_rules(Study& study, const Progress& progress) {
  const Rulebook mechanics(study.game, Details::kWithout);
  const Rulebook all_rules(study.game, Details::kWith);
  World world(study.game, study.buttons);
  RuleTally tally(study);
  Plan plan;
  int moment = 0;
  for (const Timeline& clip : study.clips) {
    for (int frame = 0; frame < clip.frames(); ++frame, ++moment) {
      if (moment % kFramesPerReport == 0) {
        report_progress(progress, "checking rules", moment, study.survey.frames);
      }
      clip.show(frame, world);
      world.press(clip.action(frame));
      mechanics.decide(world, plan);
      tally.add_frame(clip, frame, plan, Details::kWithout);
      all_rules.decide(world, plan);
      tally.add_frame(clip, frame, plan, Details::kWith);
    }
  }
  tally.finish();
}

}  // namespace ludovec::rules
