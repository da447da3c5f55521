#include "model_argument.h"

#include <fmt/core.h>

#include "console.h"
#include "installation.h"
#include "ludovec/analyze.h"

namespace ludovec::cli {

void declare_model(Command& command, Path& target) {
  command.input("MODEL", target, "A model file, a results folder, or `atlas` for the bundled one");
}

Model open_model(const Path& argument) {
  const Path path = resolve_atlas(argument);
  return load_model(std::filesystem::is_directory(path) ? path / kModelFileName : path);
}

void print_embedding_notes(const Model& model, const EntityTable& table) {
  for (const std::string& note : embedding_notes(model, table)) print_note(note);
}

void print_rows_written(const Path& path, std::size_t rows, bool json) {
  print_line(json ? fmt::format(R"({{"rows": {}}})", rows)
                  : fmt::format("Wrote {} (rows: {})", path.string(), rows));
}

}  // namespace ludovec::cli
