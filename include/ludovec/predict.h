// A game's rules set against a clip: one step ahead, and running freely.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "ludovec/game.h"
#include "ludovec/progress.h"

namespace ludovec {

struct PredictOptions {
  /// Without this, what the clip has shown so far may outvote a rule. That predicts better, and
  /// says less about the rules.
  bool rules_only = false;
};

/// The rows of frame t + 1 use frames and actions up to t alone. An entity without a row is
/// predicted to vanish, and a row without an id to spawn. Classes are matched by name; the result
/// has the clip's classes and ids, then any other class that was predicted.
Tracks predict(const Game& game, const Tracks& clip, const PredictOptions& options = {},
               const Progress& progress = {});

/// Why `game` may predict `clip` badly: classes that it does not know, or buttons that are missing.
std::vector<std::string> prediction_notes(const Game& game, const Tracks& clip);

/// How often an event happened, how often it was predicted, and how often both.
struct EventScore {
  std::int64_t actual = 0;
  std::int64_t predicted = 0;
  std::int64_t hits = 0;

  /// 1 if there was nothing to find and nothing was predicted.
  [[nodiscard]] double f1() const;
};

struct ClassScore {
  std::string name;
  std::int64_t steps = 0;        ///< Transitions that an entity of the class lived through.
  double moving = 0;             ///< The share of those in which it moved.
  double exact = 0;              ///< The share with the next position exactly right.
  double constant_velocity = 0;  ///< The same for the baseline.
  EventScore vanish;
  EventScore spawn;  ///< A hit is within 4 pixels.
};

struct PredictionScore {
  std::vector<ClassScore> classes;  ///< Without the hud.
  /// Means over the classes with 50 steps or more that move in 2% of them; over all if none does.
  double exact = 0;
  double constant_velocity = 0;
  /// The share of frames with every position, vanishing and spawn right.
  double whole_frames = 0;
  double whole_frames_constant_velocity = 0;
  EventScore vanish;
  EventScore spawn;
};

/// Scores what predict() gave for `clip`. Steps across a cut do not count.
PredictionScore score_prediction(const Tracks& clip, const Tracks& predicted);

std::string score_to_json(const PredictionScore& score);

struct RolloutOptions {
  int steps = 200;  ///< Fewer if the clip or its episode ends first.
  int first_frame = 0;
  std::uint64_t seed = 0;
};

/// Runs the game from one frame of `clip` under the clip's buttons, never looking at it again.
/// Frame 0 of the result is `first_frame`; its classes are the game's.
Tracks rollout(const Game& game, const Tracks& clip, const RolloutOptions& options = {});

/// Writes the clip and its rollout side by side, as `.gif`, `.mp4` or `.mkv`. Returns the steps.
int write_rollout(const Game& game, const Tracks& clip, const std::filesystem::path& path,
                  const RolloutOptions& options = {}, const Progress& progress = {});

}  // namespace ludovec
