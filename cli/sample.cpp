#include "ludovec/limits.h"
#include "model_argument.h"

namespace ludovec::cli {
namespace {

struct SampleArguments {
  Path model;
  Path output;
  SampleOptions options;
  int count = static_cast<int>(options.count);
  bool json = false;
};

void run_sample(SampleArguments& arguments) {
  arguments.options.count = arguments.count;
  const EntityTable table = sample(open_model(arguments.model), arguments.options);
  write_entities(table, arguments.output);
  print_rows_written(arguments.output, table.rows.size(), arguments.json);
}

void declare_sample(Command& command) {
  auto& arguments = command.state<SampleArguments>();
  declare_model(command, arguments.model);
  command.output("-o,--output", arguments.output, "The entity table to write (CSV)");
  command.bounded("-n,--count", arguments.count, 1, limits::kNewEntities, "How many to draw");
  command.option("--game", arguments.options.game, "Draw only entities of this game");
  command.option("--like", arguments.options.like, "Draw only entities like this game:class");
  command.seed(arguments.options.seed);
  command.json(arguments.json);
  command.run([&arguments] { run_sample(arguments); });
}

const Registration kSampleCommand({"sample", "Draw new entities from a model",
                                   "ludovec sample model.safetensors -n 100 -o entities.csv",
                                   declare_sample});

}  // namespace
}  // namespace ludovec::cli
