#include <fmt/core.h>

#include "command.h"
#include "console.h"
#include "entity_arguments.h"
#include "ludovec/evaluation.h"
#include "ludovec/messages.h"
#include "source_arguments.h"

namespace ludovec::cli {
namespace {

struct EvalArguments {
  SourceArguments sources;
  EvalOptions options;
  Path output;
  Path distances;
  bool json = false;
};

void run_eval(const EvalArguments& arguments) {
  require_csv_or_svg(arguments.distances);
  const Evaluation evaluation =
      evaluate(arguments.sources.load(), arguments.options, progress_bar());
  for (const std::string& note : evaluation.notes) print_note(note);
  if (!arguments.distances.empty()) write_distances(evaluation, arguments.distances);
  if (!arguments.output.empty()) write_evaluation(evaluation, arguments.output);
  if (arguments.json) {
    print_line(io::trim(evaluation_to_json(evaluation)));
    return;
  }
  print_table(evaluation_table(evaluation));
  const std::string runs =
      fmt::format("; mean and standard deviation of {} seeds", evaluation.runs);
  print_line(fmt::format("\nHeld out {} of {} distinct rows{}.", evaluation.test.rows.size(),
                         evaluation.rows, evaluation.runs > 1 ? runs : ""));
}

void declare_eval(Command& command) {
  auto& arguments = command.state<EvalArguments>();
  arguments.sources.declare(command);
  command.output("-o,--output", arguments.output, "Also write the result as JSON", Need::kOptional);
  command.output("--distances", arguments.distances,
                 "Write each held-out entity's distances (.csv or .svg)", Need::kOptional);
  command.bounded("--seeds", arguments.options.runs, 1, 1000,
                  "Repeat with this many seeds, and report the spread");
  command.option(
      "--methods", arguments.options.methods,
      "Only these, with spaces between: vae, paper_vae, paper_numeric_vae, pca, nearest_euclidean, "
      "nearest_jaccard");
  command.seed(arguments.options.seed);
  command.json(arguments.json);
  command.run([&arguments] { run_eval(arguments); });
}

const Registration kEval({"eval", "Compare the embedding with baselines on a held-out tenth",
                          "ludovec eval centipede.json invaders.json --seeds 5", declare_eval});

}  // namespace
}  // namespace ludovec::cli
