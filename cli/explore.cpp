#include "ludovec/explore.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "command.h"
#include "console.h"
#include "installation.h"
#include "ludovec/analyze.h"

namespace ludovec::cli {
namespace {

struct ExploreArguments {
  Path folder;
  ExploreOptions options;
  int points = static_cast<int>(options.map_points);
  bool json = false;
};

std::string folder_title(const Path& folder) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(folder)).filename().string();
}

void run_explore(ExploreArguments& arguments) {
  const Path folder = resolve_atlas(arguments.folder);
  Results results = load_results(folder);
  for (const std::string& note : results.notes) print_note(note);
  arguments.options.title = folder_title(folder);
  arguments.options.map_points = arguments.points;

  const Explorer explorer = explore(std::move(results), arguments.options);
  print_line(arguments.json
                 ? fmt::format(R"({{"url": "{}"}})", explorer.url())
                 : fmt::format("Open {} in a browser. Ctrl-C stops it.", explorer.url()));
  std::fflush(stdout);
  // The explorer writes nothing, so a signal may simply end the process.
  for (;;) pause();
}

void declare_explore(Command& command) {
  auto& arguments = command.state<ExploreArguments>();
  command.input("DIR", arguments.folder, "A folder that analyze or demo wrote, or 'atlas'");
  command.bounded("--port", arguments.options.port, 0, 65535, "The port; 0 for any free one");
  command.bounded("--points", arguments.points, 0, 100'000'000,
                  "Map a sample of this many entity states; 0 for all");
  command.seed(arguments.options.seed);
  command.json(arguments.json);
  command.run([&arguments] { run_explore(arguments); });
}

const Registration kExploreCommand({"explore", "See, blend, play and remix results in a browser",
                                    "ludovec explore ludovec-demo", declare_explore});

}  // namespace
}  // namespace ludovec::cli
