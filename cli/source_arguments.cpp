#include "source_arguments.h"

#include <fmt/core.h>

#include "console.h"
#include "ludovec/limits.h"
#include "model_argument.h"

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

EntityTable SourceArguments::load_for(const Model& model, const std::vector<Path>& paths,
                                      bool keep_repeats) const {
  const bool divides_itself = model.downscale() > 1;
  if (divides_itself && downscale_ > 1 && downscale_ != model.downscale()) {
    throw UsageError(fmt::format("the model has its own --downscale, {}; leave the option out",
                                 model.downscale()));
  }
  EntityTable table = load(paths, divides_itself ? 1 : downscale_, keep_repeats);
  print_embedding_notes(model, table);
  return table;
}

EntityTable SourceArguments::load(const std::vector<Path>& paths, int downscale,
                                  bool keep_repeats) const {
  Sources sources = load_sources(paths, {downscale, keep_repeats, clip_.options()}, progress_bar());
  for (const std::string& note : sources.notes) print_note(note);
  return std::move(sources.table);
}

}  // namespace ludovec::cli
