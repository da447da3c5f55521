#include "command.h"
#include "entity_arguments.h"
#include "ludovec/blending.h"
#include "model_argument.h"

namespace ludovec::cli {
namespace {

struct BlendArguments {
  Path model;
  std::string a;
  std::string b;
  std::string c;
  int steps = 1;
  Path output;
  bool json = false;
};

void run_blend(const BlendArguments& arguments) {
  std::vector<std::string> names = {arguments.a, arguments.b};
  if (!arguments.c.empty()) names.push_back(arguments.c);
  if (!arguments.c.empty() && arguments.steps != 1) throw UsageError("an analogy has no --steps");
  protect_tables(names, arguments.output);
  const Model model = open_model(arguments.model);

  Json records = Json::array();
  std::vector<Entity> given;
  for (const std::string& name : names) {
    const std::string letter(1, static_cast<char>('A' + given.size()));
    const Entity& entity = given.emplace_back(open_entity(model, name));
    records.push_back(entity_json(entity.name, entity.state, {{"kind", letter}, {"step", 0}}));
  }
  const Blend made = arguments.c.empty() ? blend(model, given[0], given[1], arguments.steps)
                                         : analogy(model, given[0], given[1], given[2]);
  if (arguments.c.empty()) records[1]["step"] = arguments.steps + 1;
  for (const auto& [kind, table] :
       {std::pair("latent", &made.latent), std::pair("plain", &made.plain)}) {
    for (std::size_t i = 0; i < table->rows.size(); ++i) {
      records.push_back(entity_json(*table, i, {{"kind", kind}, {"step", i + 1}}));
    }
  }
  if (!arguments.output.empty()) write_entities(made.latent, arguments.output);
  print_records(records, arguments.json);
}

void declare_blend(Command& command) {
  auto& arguments = command.state<BlendArguments>();
  command.input("MODEL", arguments.model, "A trained model");
  command.option("A", arguments.a, "An entity: game:class, or TABLE:ROW from 1", Need::kRequired);
  command.option("B", arguments.b, "Another", Need::kRequired);
  command.option("C", arguments.c, "With a third, make the analogy A - B + C");
  command.bounded("--steps", arguments.steps, 1, 10'000,
                  "Entities between A and B; 1 is their average");
  command.output("-o,--output", arguments.output, "Also write the latent blends as an entity table",
                 Need::kOptional);
  command.json(arguments.json);
  command.run([&arguments] { run_blend(arguments); });
}

const Registration kBlend(
    {"blend", "Make entities between two others, or by analogy",
     "ludovec blend model.safetensors entities.csv:1 entities.csv:90 --steps 3", declare_blend});

}  // namespace
}  // namespace ludovec::cli
