#include "command.h"
#include "installation.h"
#include "ludovec/limits.h"

namespace ludovec::cli {
namespace {

struct RecordArguments {
  std::string environment;
  Path output;
  int steps = 3000;
  int frameskip = 0;  // The script chooses.
  std::uint64_t seed = 0;
};

void declare_record(Command& command) {
  auto& a = command.state<RecordArguments>();
  command.option("ENV_ID", a.environment, "A Gymnasium id, such as ALE/Pong-v5", Need::kRequired);
  command.output("-o,--output", a.output, "The footage, as .mkv; the inputs go beside it");
  command.bounded("--steps", a.steps, 1, limits::kFrames, "How many frames to store");
  command.bounded("--frameskip", a.frameskip, 1, 1000,
                  "The game's frames for each stored one: 3 for Atari, otherwise 1");
  command.seed(a.seed);
  command.run([&a] {
    hand_over_to_python("recording.py", {a.environment, a.output, std::to_string(a.steps),
                                         std::to_string(a.frameskip), std::to_string(a.seed)});
  });
}

const Registration kRecord({"record", "Record a Gymnasium environment under random play",
                            "ludovec record ALE/Pong-v5 -o pong.mkv --steps 3000", declare_record});

}  // namespace
}  // namespace ludovec::cli
