// Scores one-step predictions beside constant velocity.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

#include "ludovec/predict.h"
#include "rules/json_text.h"
#include "rules/rulebook.h"
#include "rules/timeline.h"

namespace ludovec {
namespace {

// Fewer steps say little about a class, and one that stands still flatters any predictor.
constexpr int kScoredSteps = 50;
constexpr double kScoredMoving = 0.02;

double share_of(double part, std::int64_t whole) {
  return whole == 0 ? 0 : part / static_cast<double>(whole);
}

void add_events(EventScore& sum, const EventScore& part) {
  sum.actual += part.actual;
  sum.predicted += part.predicted;
  sum.hits += part.hits;
}

// Until finish(), the shares in the scores are counts.
class Scorer {
 public:
  Scorer(const Tracks& clip, const Tracks& predicted)
      : predicted_(predicted), timeline_(clip, predicted.classes) {
    score_.classes.resize(predicted.classes.size() + 1);
  }

  PredictionScore run() {
    std::int64_t steps = 0;
    for (int frame = 0; frame < timeline_.frames(); ++frame) {
      if (!timeline_.continues(frame)) continue;
      ++steps;
      right_ = baseline_right_ = true;
      sort_out(predicted_.at(frame + 1));
      for (const int row : timeline_.rows(frame)) score_fate(row);
      score_births(frame + 1);
      score_.whole_frames += static_cast<int>(right_);
      score_.whole_frames_constant_velocity += static_cast<int>(baseline_right_);
    }
    score_.whole_frames = share_of(score_.whole_frames, steps);
    score_.whole_frames_constant_velocity = share_of(score_.whole_frames_constant_velocity, steps);
    finish();
    return score_;
  }

 private:
  [[nodiscard]] bool counts(int cls) const {
    return cls < std::ssize(predicted_.classes) && !predicted_.classes[cls].hud;
  }

  void sort_out(std::span<const Sighting> guesses) {
    guesses_.clear();
    spawns_.clear();
    for (const Sighting& guess : guesses) {
      if (guess.id != Sighting::kNoId) {
        guesses_.emplace(guess.id, guess.box());
      } else if (counts(guess.cls)) {
        spawns_.push_back(guess);
        ++score_.classes[guess.cls].spawn.predicted;
      }
    }
  }

  void score_fate(int row) {
    if (!counts(timeline_.cls(row))) return;
    ClassScore& score = score_.classes[timeline_.cls(row)];
    const auto guess = guesses_.find(timeline_.clip().rows[row].id);
    const bool called_gone = guess == guesses_.end();
    score.vanish.predicted += static_cast<int>(called_gone);
    const int next = timeline_.next(row);
    if (next == rules::Timeline::kNoRow) {
      ++score.vanish.actual;
      score.vanish.hits += static_cast<int>(called_gone);
      right_ = right_ && called_gone;
      baseline_right_ = false;
      return;
    }
    const Point move = timeline_.velocity(next);
    const bool exact =
        !called_gone && rules::displacement(timeline_.box(row), guess->second) == move;
    const bool steady = timeline_.velocity(row) == move;
    ++score.steps;
    score.moving += static_cast<int>(move != Point{});
    score.exact += static_cast<int>(exact);
    score.constant_velocity += static_cast<int>(steady);
    right_ = right_ && exact;
    baseline_right_ = baseline_right_ && steady;
  }

  void score_births(int frame) {
    for (const int row : timeline_.rows(frame)) {
      const int cls = timeline_.cls(row);
      if (timeline_.previous(row) != rules::Timeline::kNoRow || !counts(cls)) continue;
      const auto match = std::ranges::find_if(spawns_, [&](const Sighting& spawn) {
        return spawn.cls == cls && rules::same_place(spawn.box(), timeline_.box(row));
      });
      ++score_.classes[cls].spawn.actual;
      baseline_right_ = false;
      if (match == spawns_.end()) {
        right_ = false;
      } else {
        ++score_.classes[cls].spawn.hits;
        spawns_.erase(match);
      }
    }
    right_ = right_ && spawns_.empty();
  }

  void finish() {
    std::vector<ClassScore> classes;
    for (int cls = 0; cls < std::ssize(score_.classes); ++cls) {
      if (!counts(cls)) continue;
      ClassScore& score = classes.emplace_back(score_.classes[cls]);
      score.name = predicted_.classes[cls].name;
      score.moving = share_of(score.moving, score.steps);
      score.exact = share_of(score.exact, score.steps);
      score.constant_velocity = share_of(score.constant_velocity, score.steps);
      add_events(score_.vanish, score.vanish);
      add_events(score_.spawn, score.spawn);
    }
    score_.classes = classes;
    const auto tells_little = [](const ClassScore& score) {
      return score.steps < kScoredSteps || score.moving < kScoredMoving;
    };
    const bool none_tells = std::ranges::all_of(classes, tells_little);
    std::erase_if(classes, [&](const ClassScore& score) {
      return none_tells ? score.steps == 0 : tells_little(score);
    });
    for (const ClassScore& score : classes) {
      score_.exact += share_of(score.exact, std::ssize(classes));
      score_.constant_velocity += share_of(score.constant_velocity, std::ssize(classes));
    }
  }

  const Tracks& predicted_;
  rules::Timeline timeline_;
  PredictionScore score_;
  std::unordered_map<std::int32_t, Box> guesses_;
  std::vector<Sighting> spawns_;
  bool right_ = true;
  bool baseline_right_ = true;
};

std::string events_json(const EventScore& score) {
  return fmt::format(R"({{"actual": {}, "predicted": {}, "hits": {}, "f1": {:.4f}}})", score.actual,
                     score.predicted, score.hits, score.f1());
}

// What a class's score and the overall one have in common.
template <typename Score>
std::string shared_members(const Score& score) {
  return fmt::format(R"("exact": {:.4f}, "constant_velocity": {:.4f}, "vanish": {}, "spawn": {})",
                     score.exact, score.constant_velocity, events_json(score.vanish),
                     events_json(score.spawn));
}

}  // namespace

double EventScore::f1() const {
  return actual + predicted == 0 ? 1
                                 : share_of(2.0 * static_cast<double>(hits), actual + predicted);
}

PredictionScore score_prediction(const Tracks& clip, const Tracks& predicted) {
  return Scorer(clip, predicted).run();
}

std::string score_to_json(const PredictionScore& score) {
  rules::JsonItems classes;
  for (const ClassScore& cls : score.classes) {
    classes.push_back(fmt::format(R"({{"name": {}, "steps": {}, "moving": {:.4f}, {}}})",
                                  rules::json_string(cls.name), cls.steps, cls.moving,
                                  shared_members(cls)));
  }
  return rules::json_block(
      {shared_members(score), fmt::format(R"("whole_frames": {:.4f})", score.whole_frames),
       fmt::format(R"("whole_frames_constant_velocity": {:.4f})",
                   score.whole_frames_constant_velocity),
       rules::json_member("classes", rules::json_block(classes, "[]"))},
      "{}");
}

}  // namespace ludovec
