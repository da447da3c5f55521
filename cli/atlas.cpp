// `atlas` has a Python script run one job for each game, then trains on what they learned. Each
// job comes back here as `atlas --job CLIP`.
#include "ludovec/atlas.h"

#include <fmt/core.h>

#include "command.h"
#include "console.h"
#include "installation.h"
#include "json.h"
#include "ludovec/analyze.h"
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

AtlasJobs run_jobs(const AtlasArguments& a) {
  const Json plan = {{"clips", a.clips},         {"folder", a.folder}, {"games", a.games},
                     {"scheduler", a.scheduler}, {"steps", a.steps},   {"seed", a.seed}};
  return run_atlas_jobs(python_command("atlas_jobs.py", {plan.dump()}), progress_bar());
}

void print_entries(const std::vector<AtlasEntry>& entries, const Json& failed, bool as_json) {
  std::vector<std::vector<std::string>> rows = {
      {"game", "classes", "rules", "held-out next position", "constant velocity"}};
  Json games = Json::object();
  for (const auto& [game, classes, rules, exact, baseline] : entries) {
    rows.push_back({game, std::to_string(classes), std::to_string(rules),
                    fmt::format("{:.3f}", exact), fmt::format("{:.3f}", baseline)});
    games[game] = {
        {"classes", classes}, {"rules", rules}, {"exact", exact}, {"constant_velocity", baseline}};
  }
  if (as_json) {
    print_line(Json{{"games", games}, {"failed", failed}}.dump(2));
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
  check_results_folder(a.folder, {});
  const AtlasJobs jobs = run_jobs(a);
  for (const auto& [game, cause] : jobs.failed)
    print_note(fmt::format("{} failed: {}", game, cause));
  print_entries(assemble_atlas(jobs.finished, a.folder, a.seed, progress_bar()), jobs.failed,
                a.json);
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
