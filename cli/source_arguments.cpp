#include "source_arguments.h"

#include "console.h"
#include "ludovec/limits.h"

namespace ludovec::cli {

void SourceArguments::declare(Command& command, Need need) {
  command.inputs("SOURCE", paths_, "Game files, rule dumps, clips or entity tables", need);
  declare_options(command);
}

void SourceArguments::declare_options(Command& command) {
  command.bounded("--downscale", downscale_, 1, limits::kCoordinate,
                  "Divide sizes, velocities and positions by this");
  clip_.declare(command);
}

EntityTable SourceArguments::load(const std::vector<Path>& paths, bool keep_repeats) const {
  Sources sources =
      load_sources(paths, {downscale_, keep_repeats, clip_.options()}, progress_bar());
  for (const std::string& note : sources.notes) print_note(note);
  return std::move(sources.table);
}

}  // namespace ludovec::cli
