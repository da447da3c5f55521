#include "ludovec/predict.h"

#include <fmt/core.h>

#include "clip_arguments.h"
#include "command.h"
#include "console.h"
#include "ludovec/limits.h"
#include "ludovec/tables.h"

namespace ludovec::cli {
namespace {

struct PredictArguments {
  Path game;
  Path clip_path;
  ClipArguments clip;
  Path output;
  PredictOptions prediction;
  RolloutOptions rollout{.steps = 0};
  bool json = false;
};

std::string percent_cell(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string f1_cell(const EventScore& score) {
  return score.actual + score.predicted == 0 ? "" : fmt::format("{:.2f}", score.f1());
}

void print_prediction_score(const PredictionScore& score) {
  std::vector<std::vector<std::string>> rows = {{"class", "steps", "moving", "exact",
                                                 "constant velocity", "vanished", "F1", "spawned",
                                                 "F1"}};
  const auto add_row = [&](std::vector<std::string> row, const auto& part) {
    row.insert(row.end(), {percent_cell(part.exact), percent_cell(part.constant_velocity),
                           std::to_string(part.vanish.actual), f1_cell(part.vanish),
                           std::to_string(part.spawn.actual), f1_cell(part.spawn)});
    rows.push_back(std::move(row));
  };
  for (const ClassScore& cls : score.classes)
    add_row({cls.name, std::to_string(cls.steps), percent_cell(cls.moving)}, cls);
  add_row({"overall", "", ""}, score);
  rows.push_back({"whole frames", "", "", percent_cell(score.whole_frames),
                  percent_cell(score.whole_frames_constant_velocity), "", "", "", ""});
  print_table(rows);
}

void run_rollout(const PredictArguments& arguments, const Game& game, const Tracks& clip) {
  const int steps = write_rollout(game, clip, arguments.output, arguments.rollout, progress_bar());
  print_line(arguments.json
                 ? fmt::format(R"({{"steps": {}}})", steps)
                 : fmt::format(
                       "Wrote {} (steps: {}; the clip is on the left, the rules' run on the right)",
                       arguments.output.string(), steps));
}

void run_predict(const PredictArguments& arguments) {
  if (arguments.rollout.steps > 0 && arguments.output.empty()) {
    throw UsageError("--rollout needs a video to write, such as -o rollout.gif");
  }
  const Game game = load_game(arguments.game);
  ClipOptions options = arguments.clip.options();
  options.tracking.like = game.classes;
  const Tracks clip = load_clip(arguments.clip_path, options, progress_bar());
  for (const std::string& note : prediction_notes(game, clip)) print_note(note);
  if (arguments.rollout.steps > 0) {
    run_rollout(arguments, game, clip);
    return;
  }
  const Tracks predicted = predict(game, clip, arguments.prediction, progress_bar());
  if (!arguments.output.empty()) write_tracks(predicted, arguments.output);
  const PredictionScore score = score_prediction(clip, predicted);
  if (arguments.json) {
    print_line(score_to_json(score));
  } else {
    print_prediction_score(score);
  }
}

void declare_predict(Command& command) {
  auto& arguments = command.state<PredictArguments>();
  command.input("GAME", arguments.game, "A game file");
  command.input("CLIP", arguments.clip_path, "Footage or a tracks table of that game");
  command.output("-o,--output", arguments.output,
                 "The predicted tracks (CSV), or the rollout's video", Need::kOptional);
  command.option("--rules-only", arguments.prediction.rules_only,
                 "Never let what the clip has shown so far outvote a rule");
  command.bounded("--rollout", arguments.rollout.steps, 0, limits::kFrames,
                  "Run freely for this many steps, and film that beside the clip");
  command.bounded("--from", arguments.rollout.first_frame, 0, limits::kFrames,
                  "The frame at which the rollout starts");
  command.seed(arguments.rollout.seed);
  arguments.clip.declare(command);
  command.json(arguments.json);
  command.run([&arguments] { run_predict(arguments); });
}

const Registration kPredictCommand({"predict", "Predict a clip one step ahead, and score the rules",
                                    "ludovec predict pong.json another.mkv -o predicted.csv",
                                    declare_predict});

}  // namespace
}  // namespace ludovec::cli
