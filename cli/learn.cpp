#include "ludovec/learn.h"

#include <fmt/core.h>

#include "clip_arguments.h"
#include "command.h"
#include "console.h"
#include "ludovec/clip.h"

namespace ludovec::cli {
namespace {

struct LearnArguments {
  std::vector<Path> clips;
  ClipArguments clip;
  LearnOptions options;
  Path output;
  bool json = false;
};

void run_learn(const LearnArguments& arguments) {
  const ClipOptions clip_options = arguments.clip.options();
  if (clip_options.inputs && arguments.clips.size() > 1) {
    throw UsageError(
        "--inputs fits one clip; with several, put each clip.inputs.csv beside its clip");
  }
  const std::vector<Tracks> clips = load_clips(arguments.clips, clip_options, progress_bar());
  const Game game = learn(clips, arguments.options, progress_bar());
  save_game(game, arguments.output);
  if (game.actions.empty())
    print_note("No inputs were found, so the player's moves will show as random.");
  if (arguments.json) {
    print_line(
        fmt::format(R"({{"rules": {}, "classes": {}}})", game.rules.size(), game.classes.size()));
  } else {
    print_line(fmt::format("Wrote {} (rules: {}, classes: {})", arguments.output.string(),
                           game.rules.size(), game.classes.size()));
  }
}

void declare_learn(Command& command) {
  auto& arguments = command.state<LearnArguments>();
  command.inputs("CLIP", arguments.clips, "Footage or tracks tables, all of one game");
  command.output("-o,--output", arguments.output, "The game file to write (JSON)");
  command.option("--game", arguments.options.name, "The game's name; by default the first clip's");
  command.option("--hud", arguments.options.hud, "Also learn rules for scores and lives");
  arguments.clip.declare(command);
  command.json(arguments.json);
  command.run([&arguments] { run_learn(arguments); });
}

const Registration kLearnCommand({"learn", "Learn a game's rules from clips of it",
                                  "ludovec learn pong.mkv -o pong.json", declare_learn});

}  // namespace
}  // namespace ludovec::cli
