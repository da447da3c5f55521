// `atlas` has a Python script run one job for each game, then trains on what they learned. Each
// job comes back here as `atlas --job CLIP`.
#include "ludovec/atlas.h"

#include <fmt/core.h>

#include <array>

#include "command.h"
#include "console.h"
#include "installation.h"
#include "io/json.h"
#include "io/process.h"
#include "io/staging.h"
#include "io/text.h"
#include "ludovec/limits.h"

namespace ludovec::cli {
namespace {

struct AtlasArguments {
  Path clips;
  Path job;
  std::string folder;
  std::vector<std::string> games;
  std::string scheduler;
  int steps = 3000;
  std::uint64_t seed = 0;
  bool json = false;
};

struct JobOutcomes {
  std::vector<Path> finished;
  io::Json failed = io::Json::object();  // game: cause
};

/// The script prints one line of JSON for each job that ends.
JobOutcomes run_jobs(const AtlasArguments& a) {
  const io::Json plan = {{"clips", a.clips},         {"folder", a.folder}, {"games", a.games},
                         {"scheduler", a.scheduler}, {"steps", a.steps},   {"seed", a.seed}};
  io::Process script(python_command("atlas_jobs.py", {plan.dump()}));
  const Progress progress = progress_bar();
  JobOutcomes outcomes;
  std::int64_t ended = 0;
  std::string line;
  for (std::array<std::uint8_t, 1> byte{}; script.read(byte) == 1;) {
    line += static_cast<char>(byte[0]);
    if (byte[0] != '\n') continue;
    const io::Json job = io::parse_json(std::exchange(line, ""), "the job runner");
    const std::string game = job.at("game");
    if (job.contains("error")) {
      outcomes.failed[game] = job["error"];
      print_note(fmt::format("{} failed: {}", game, job["error"].get<std::string>()));
    } else {
      outcomes.finished.emplace_back(job.at("folder").get<std::string>());
    }
    report_progress(progress, "learning games", ++ended, job.at("total"));
  }
  if (script.wait() != 0) {
    const std::string log(io::trim(script.log()));
    throw Error(log.empty() ? "the job runner was stopped" : log.substr(log.rfind('\n') + 1));
  }
  std::ranges::sort(outcomes.finished);
  return outcomes;
}

void print_entries(const std::vector<AtlasEntry>& entries, const io::Json& failed, bool as_json) {
  std::vector<std::vector<std::string>> rows = {
      {"game", "classes", "rules", "held-out next position", "constant velocity"}};
  io::Json games = io::Json::object();
  for (const auto& [game, classes, rules, exact, baseline] : entries) {
    rows.push_back({game, std::to_string(classes), std::to_string(rules),
                    fmt::format("{:.3f}", exact), fmt::format("{:.3f}", baseline)});
    games[game] = {
        {"classes", classes}, {"rules", rules}, {"exact", exact}, {"constant_velocity", baseline}};
  }
  if (as_json) {
    print_line(io::Json{{"games", games}, {"failed", failed}}.dump(2));
  } else {
    print_table(rows);
    print_line(fmt::format("{} games learned, {} failed.", entries.size(), failed.size()));
  }
}

void run_atlas(const AtlasArguments& a) {
  if (!a.job.empty()) {
    learn_atlas_game(a.job, a.folder);
    return;
  }
  { const io::Staging trial(a.folder); }
  const JobOutcomes outcomes = run_jobs(a);
  print_entries(assemble_atlas(outcomes.finished, a.folder, a.seed, progress_bar()),
                outcomes.failed, a.json);
}

void declare_atlas(Command& command) {
  auto& a = command.state<AtlasArguments>();
  command.input("CLIPS", a.clips,
                "A folder of your own clips; by default, every ALE game is recorded",
                Need::kOptional);
  command.option("-o,--output", a.folder, "The atlas's folder; a second run resumes in it",
                 Need::kRequired);
  command.option("--games", a.games, "Only these games, as in pong or space_invaders");
  command.bounded("--steps", a.steps, 1, limits::kFrames, "How many steps of each game to record");
  command.option("--scheduler", a.scheduler, "The address of a Dask scheduler to run the jobs on");
  command.input("--job", a.job, "Do one job only: learn this clip into the folder",
                Need::kOptional);
  command.seed(a.seed);
  command.json(a.json);
  command.run([&a] { run_atlas(a); });
}

const Registration kAtlas({"atlas", "Learn many games, and train one embedding on them all",
                           "ludovec atlas -o my-atlas --games pong breakout", declare_atlas});

}  // namespace
}  // namespace ludovec::cli
