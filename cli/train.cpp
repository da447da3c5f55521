#include <fmt/core.h>

#include "command.h"
#include "console.h"
#include "ludovec/embedding.h"
#include "source_arguments.h"

namespace ludovec::cli {
namespace {

struct TrainArguments {
  SourceArguments sources;
  Path output;
  std::string preset{preset_name(Preset::kDefault)};
  TrainOptions options;
  bool json = false;
};

void print_training(const Model& model, const TrainArguments& arguments) {
  const TrainingSummary& training = model.training();
  const std::size_t classes = model.classes().names.size();
  const TrainingPoint& last = training.curve.back();
  if (arguments.json) {
    print_line(fmt::format(R"({{"preset": "{}", "rows": {}, "classes": {}, "games": {}, )"
                           R"("rows_seen": {}, "loss": {}, "kl": {}, "active_dimensions": {}}})",
                           arguments.preset, training.rows, classes, model.games().size(),
                           last.rows_seen, last.loss, training.kl, training.active_dimensions));
    return;
  }
  print_line(fmt::format("Wrote {} (rows: {}, classes: {}, games: {})", arguments.output.string(),
                         training.rows, classes, model.games().size()));
  print_line(fmt::format("Loss {:.3f}, KL {:.1f} nats, {} of {} dimensions active", last.loss,
                         training.kl, training.active_dimensions, kLatentSize));
}

void run_train(TrainArguments& arguments) {
  arguments.options.preset = parse_preset(arguments.preset);
  arguments.options.downscale = arguments.sources.downscale();
  const EntityTable table = arguments.sources.load_full_size();
  const Model model = train(table, arguments.options, progress_bar());
  save_model(model, arguments.output);
  print_training(model, arguments);
}

void declare_train(Command& command) {
  constexpr int kMostEpochs = 1'000'000;
  auto& arguments = command.state<TrainArguments>();
  arguments.sources.declare(command);
  command.output("-o,--output", arguments.output, "The model to write (safetensors)");
  command.choice("--preset", arguments.preset, preset_names(), "Which model to train");
  command.bounded("--epochs", arguments.options.epochs, 0, kMostEpochs,
                  "Passes over the table; at 0, training stops by itself");
  command.seed(arguments.options.seed);
  command.json(arguments.json);
  command.run([&arguments] { run_train(arguments); });
}

const Registration kTrainCommand({"train", "Train an entity embedding",
                                  "ludovec train centipede.json invaders.json -o model.safetensors",
                                  declare_train});

}  // namespace
}  // namespace ludovec::cli
