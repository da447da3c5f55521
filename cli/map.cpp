#include "ludovec/map.h"

#include <fmt/core.h>

#include "command.h"
#include "console.h"
#include "entity_arguments.h"
#include "ludovec/limits.h"
#include "model_argument.h"
#include "source_arguments.h"

namespace ludovec::cli {
namespace {

struct MapArguments {
  Path model;
  SourceArguments sources;
  Path output;
  std::string colour = "game";
  TsneOptions tsne;
  int sample = 0;
  bool json = false;
};

void run_map(const MapArguments& arguments) {
  require_csv_or_svg(arguments.output);
  const Model model = open_model(arguments.model);
  const EntityTable table = arguments.sources.load_for(model);
  const EntityMap map = map_entities(
      model, table, {arguments.tsne, static_cast<std::size_t>(arguments.sample)}, progress_bar());
  write_map(map, arguments.output, arguments.colour == "game" ? ColourBy::kGame : ColourBy::kClass);
  const std::size_t points = map.table.rows.size();
  if (arguments.json) {
    print_records({{"points", points}, {"kl", map.layout.kl}}, true);
  } else {
    print_line(fmt::format("Wrote {} (points: {}, KL divergence: {:.3f})",
                           arguments.output.string(), points, map.layout.kl));
  }
}

void declare_map(Command& command) {
  auto& arguments = command.state<MapArguments>();
  command.input("MODEL", arguments.model, "A trained model");
  arguments.sources.declare(command);
  command.output("-o,--output", arguments.output, "The picture (.svg) or the coordinates (.csv)");
  command.choice("--colour,--color", arguments.colour, {"game", "class"},
                 "What the colours tell apart");
  command.option("--perplexity", arguments.tsne.perplexity,
                 "About how many neighbours a point keeps");
  command.bounded("--iterations", arguments.tsne.iterations, 1, 100'000,
                  "Steps of gradient descent");
  command.bounded("--sample", arguments.sample, 0, limits::kTableRows,
                  "Map only this many rows, drawn at random; 0 for all");
  command.seed(arguments.tsne.seed);
  command.json(arguments.json);
  command.run([&arguments] { run_map(arguments); });
}

const Registration kMap({"map", "Lay entities out in two dimensions with t-SNE",
                         "ludovec map model.safetensors entities.csv -o map.svg", declare_map});

}  // namespace
}  // namespace ludovec::cli
