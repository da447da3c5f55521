#include "command.h"
#include "console.h"
#include "entity_arguments.h"
#include "ludovec/blending.h"
#include "model_argument.h"

namespace ludovec::cli {
namespace {

struct VaryArguments {
  Path model;
  std::string entity;
  VaryOptions options;
  int count = static_cast<int>(VaryOptions().count);
  Path output;
  bool json = false;
};

void run_vary(const VaryArguments& arguments) {
  if (arguments.options.radius < 0) throw UsageError("--radius cannot be negative");
  protect_tables({arguments.entity}, arguments.output);
  const Model model = open_model(arguments.model);
  const Entity entity = open_entity(model, arguments.entity);
  VaryOptions options = arguments.options;
  options.count = static_cast<std::size_t>(arguments.count);
  const EntityTable varied = vary(model, entity, options);
  if (!arguments.output.empty()) write_entities(varied, arguments.output);

  Json records = Json::array();
  records.push_back(entity_json(entity.name, entity.state, {{"kind", "original"}}));
  for (std::size_t i = 0; i < varied.rows.size(); ++i) {
    records.push_back(entity_json(varied, i, {{"kind", "variation"}}));
  }
  print_records(records, arguments.json);
  if (varied.rows.size() > 1 && distinct_rows(varied).rows.size() == 1) {
    print_note("all the variations are one entity; a larger --radius, such as 2, goes further");
  }
}

void declare_vary(Command& command) {
  auto& arguments = command.state<VaryArguments>();
  command.input("MODEL", arguments.model, "A trained model");
  command.option("ENTITY", arguments.entity, "game:class, or TABLE:ROW from 1", Need::kRequired);
  command.bounded("-n,--count", arguments.count, 1, 100'000, "How many to make");
  command.option("--radius", arguments.options.radius, "The most by which a latent number moves");
  command.output("-o,--output", arguments.output, "Also write the variations as an entity table",
                 Need::kOptional);
  command.seed(arguments.options.seed);
  command.json(arguments.json);
  command.run([&arguments] { run_vary(arguments); });
}

const Registration kVary({"vary", "Make neighbours of an entity by noise in the latent space",
                          "ludovec vary model.safetensors entities.csv:1 -n 8", declare_vary});

}  // namespace
}  // namespace ludovec::cli
