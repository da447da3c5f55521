#include "model_argument.h"

namespace ludovec::cli {
namespace {

struct DecodeArguments {
  Path model;
  Path vectors;
  Path output;
  bool json = false;
};

void run_decode(const DecodeArguments& arguments) {
  const Model model = open_model(arguments.model);
  const EntityTable table = decode(model, read_vectors(arguments.vectors));
  write_entities(table, arguments.output);
  print_rows_written(arguments.output, table.rows.size(), arguments.json);
}

void declare_decode(Command& command) {
  auto& arguments = command.state<DecodeArguments>();
  declare_model(command, arguments.model);
  command.input("VECTORS", arguments.vectors, "Latent vectors: CSV with columns z0..z24, or .npy");
  command.output("-o,--output", arguments.output, "The entity table to write (CSV)");
  command.json(arguments.json);
  command.run([&arguments] { run_decode(arguments); });
}

const Registration kDecodeCommand({"decode", "Turn latent vectors into entities",
                                   "ludovec decode model.safetensors z.csv -o entities.csv",
                                   declare_decode});

}  // namespace
}  // namespace ludovec::cli
