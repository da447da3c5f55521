#include <fmt/core.h>

#include "command.h"
#include "console.h"
#include "source_arguments.h"

namespace ludovec::cli {
namespace {

struct EntitiesArguments {
  SourceArguments sources;
  Path output;
  bool json = false;
};

void run_entities(const EntitiesArguments& arguments) {
  const EntityTable table = arguments.sources.load();
  write_entities(table, arguments.output);
  const std::size_t classes = classes_of(table).size();
  if (arguments.json) {
    print_line(fmt::format(R"({{"rows": {}, "classes": {}, "games": {}}})", table.rows.size(),
                           classes, table.games.size()));
  } else {
    print_line(fmt::format("Wrote {} (rows: {}, classes: {}, games: {})", arguments.output.string(),
                           table.rows.size(), classes, table.games.size()));
  }
}

void declare_entities(Command& command) {
  auto& arguments = command.state<EntitiesArguments>();
  arguments.sources.declare(command);
  command.output("-o,--output", arguments.output, "The entity table to write (CSV)");
  command.json(arguments.json);
  command.run([&arguments] { run_entities(arguments); });
}

const Registration kEntitiesCommand(
    {"entities", "List the states that entities can be in",
     "ludovec entities centipede.json invaders.json -o entities.csv", declare_entities});

}  // namespace
}  // namespace ludovec::cli
