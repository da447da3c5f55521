#include "console.h"
#include "model_argument.h"
#include "source_arguments.h"

namespace ludovec::cli {
namespace {

struct EmbedArguments {
  Path model;
  SourceArguments sources;
  Path output;
  bool per_class = false;
  bool json = false;
};

void run_embed(const EmbedArguments& arguments) {
  const Model model = open_model(arguments.model);
  const EntityTable table = arguments.sources.load_for(model);
  std::size_t rows = table.rows.size();
  if (arguments.per_class) {
    const NamedVectors classes = embed_classes(model, table);
    write_vectors(classes, arguments.output);
    rows = classes.names.size();
  } else {
    write_vectors(table, embed(model, table), arguments.output);
  }
  print_rows_written(arguments.output, rows, arguments.json);
}

void declare_embed(Command& command) {
  auto& arguments = command.state<EmbedArguments>();
  declare_model(command, arguments.model);
  arguments.sources.declare(command);
  command.output("-o,--output", arguments.output, "The vectors to write (CSV or .npy)");
  command.option("--per-class", arguments.per_class, "Write the mean vector of each class");
  command.json(arguments.json);
  command.run([&arguments] { run_embed(arguments); });
}

const Registration kEmbedCommand({"embed", "Turn entities into latent vectors",
                                  "ludovec embed model.safetensors pong.json --per-class -o z.csv",
                                  declare_embed});

}  // namespace
}  // namespace ludovec::cli
