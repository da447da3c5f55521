// `analyze`, and `demo`, which is `analyze` on the bundled clips.
#include "ludovec/analyze.h"

#include <fmt/core.h>

#include <algorithm>

#include "clip_arguments.h"
#include "command.h"
#include "console.h"
#include "installation.h"

namespace ludovec::cli {
namespace {

struct AnalyzeArguments {
  std::vector<Path> clips;
  std::string folder;
  ClipArguments clip;
  std::uint64_t seed = 0;
  bool json = false;
};

void print_games(const Results& results) {
  std::vector<std::vector<std::string>> rows = {
      {"game", "classes", "rules", "held-out next position", "constant velocity"}};
  for (std::size_t i = 0; i < results.games.size(); ++i) {
    const Game& game = results.games[i];
    const PredictionScore& score = results.scores[i];
    const auto share = [&](double value) {
      return score.classes.empty() ? "-" : fmt::format("{:.1f}%", 100 * value);
    };
    rows.push_back(
        {game.name, std::to_string(std::ranges::count(game.classes, false, &EntityClass::hud)),
         std::to_string(game.rules.size()), share(score.exact), share(score.constant_velocity)});
  }
  print_table(rows);
}

void run_analysis(const AnalyzeArguments& a) {
  const Path folder = a.folder;
  check_results_folder(folder, a.clips);
  const Results results = analyze(a.clips, {a.clip.options(), a.seed}, progress_bar());
  save_results(results, folder, progress_bar());
  for (const std::string& note : results.notes) print_note(note);
  if (a.json) {
    print_line(evaluation_to_json(results.evaluation.value_or(Evaluation())));
    return;
  }
  print_games(results);
  if (results.evaluation) {
    print_line(
        fmt::format("\nReconstruction of {} held-out entities out of {} (the paper's Table 1):",
                    results.evaluation->test.rows.size(), results.evaluation->rows));
    print_table(evaluation_table(*results.evaluation));
  }
  print_line(fmt::format("\nOpen {}, or run: ludovec explore {}", (folder / "report.html").string(),
                         a.folder));
}

void declare_analysis(Command& command, AnalyzeArguments& a, Need folder) {
  command.option("-o,--output", a.folder, "The folder for the results", folder);
  command.seed(a.seed);
  command.json(a.json);
}

void declare_analyze(Command& command) {
  auto& a = command.state<AnalyzeArguments>();
  command.inputs("CLIP", a.clips, "Footage or a tracks table, one for each game");
  declare_analysis(command, a, Need::kRequired);
  a.clip.declare(command);
  command.run([&a] { run_analysis(a); });
}

void declare_demo(Command& command) {
  auto& a = command.state<AnalyzeArguments>();
  a.folder = "ludovec-demo";
  declare_analysis(command, a, Need::kOptional);
  command.run([&a] {
    a.clips = {bundled("clips") / "centipede.mkv", bundled("clips") / "space_invaders.mkv"};
    run_analysis(a);
  });
}

const Registration kAnalyze({"analyze", "Run every step on your own clips, and write a report",
                             "ludovec analyze pong.mkv breakout.mp4 -o results", declare_analyze});
const Registration kDemo({"demo", "Analyze the bundled Centipede and Space Invaders clips",
                          "ludovec demo -o ludovec-demo", declare_demo});

}  // namespace
}  // namespace ludovec::cli
