#include "ludovec/remix.h"

#include <fmt/format.h>

#include "command.h"
#include "console.h"
#include "model_argument.h"

namespace ludovec::cli {
namespace {

struct RemixArguments {
  Path host;
  std::vector<Path> donors;
  Path model;
  Path output;
  RemixOptions options;
  int count = 1;
  bool keep_failed = false;
  bool json = false;

  [[nodiscard]] bool names_a_class() const {
    return !options.replace.empty() || !options.bring.empty();
  }
};

// new.json for one remix; new-1.json, new-2.json and so on where several were asked for.
std::vector<Path> remix_paths(const RemixArguments& arguments) {
  if (arguments.count == 1) return {arguments.output};
  std::vector<Path> paths;
  for (int number = 1; number <= arguments.count; ++number) {
    const Path& output = arguments.output;
    paths.push_back(output.parent_path() / fmt::format("{}-{}{}", output.stem().string(), number,
                                                       output.extension().string()));
  }
  return paths;
}

// The command's frame knows only of the name that was typed, not of the numbered ones.
void refuse_to_overwrite_games(const RemixArguments& arguments, const std::vector<Path>& outputs) {
  std::vector<Path> games = arguments.donors;
  games.push_back(arguments.host);
  for (const Path& output : outputs) {
    for (const Path& game : games) {
      if (std::error_code missing; std::filesystem::equivalent(output, game, missing)) {
        throw UsageError(fmt::format("{}: is both an input and an output", output.string()));
      }
    }
  }
}

Proposals make_remixes(const RemixArguments& arguments) {
  const Game host = load_game(arguments.host);
  std::vector<Game> donors;
  donors.reserve(arguments.donors.size());
  for (const Path& path : arguments.donors) donors.push_back(load_game(path));
  const std::uint64_t seed = arguments.options.seed;
  const Model model = arguments.model.empty() ? train_for_remix(host, donors, seed, progress_bar())
                                              : open_model(arguments.model);
  if (!arguments.names_a_class()) {
    return propose_remixes(model, host, donors, {arguments.count, seed}, progress_bar());
  }
  Remix made = remix(model, host, donors, arguments.options);
  if (!made.playtest.passed() && !arguments.keep_failed) return {{}, {std::move(made)}};
  return {{std::move(made)}, {}};
}

[[noreturn]] void refuse_remixes(const RemixArguments& arguments,
                                 const std::vector<Remix>& rejected) {
  const std::string host = arguments.host.string();
  if (rejected.empty()) throw InputError(host + ": the other games have no class that fits in it");
  const std::string faults = fmt::format("{}", fmt::join(rejected.front().playtest.faults, " "));
  if (arguments.names_a_class()) {
    throw InputError(fmt::format("{}: {} fails its playtest: {} (--keep-failed writes it anyway)",
                                 host, rejected.front().title, faults));
  }
  throw InputError(fmt::format("{}: all {} remixes failed their playtest; the first: {}", host,
                               rejected.size(), faults));
}

void print_remix(const Remix& made, const Path& path) {
  print_line(fmt::format("Wrote {}: {}", path.string(), made.title));
  for (const std::string& change : made.changes) print_line("  " + change);
  const Playtest& test = made.playtest;
  print_line(
      test.passed()
          ? fmt::format("  Playtest passed (meetings in a minute: {}, with the new class: {})",
                        test.meetings, test.newcomer_meetings)
          : fmt::format("  Playtest failed: {}", fmt::join(test.faults, " ")));
}

void print_remixes_as_json(const Proposals& proposals, const std::vector<Path>& paths) {
  std::vector<std::string> written;
  std::vector<std::string> rejected;
  written.reserve(proposals.remixes.size());
  rejected.reserve(proposals.rejected.size());
  for (const Remix& made : proposals.remixes)
    written.push_back(remix_summary_json(made, paths[written.size()].string()));
  for (const Remix& made : proposals.rejected) rejected.push_back(remix_summary_json(made));
  print_line(fmt::format(R"({{"remixes": [{}], "rejected": [{}]}})", fmt::join(written, ", "),
                         fmt::join(rejected, ", ")));
}

void run_remix(const RemixArguments& arguments) {
  if (arguments.names_a_class() && arguments.count > 1) {
    throw UsageError("-n asks for proposals, so it does not go with --replace or --bring");
  }
  if (!arguments.names_a_class() && (arguments.options.weight || arguments.keep_failed)) {
    throw UsageError("--weight and --keep-failed need --replace, --bring or both");
  }
  const std::vector<Path> paths = remix_paths(arguments);
  refuse_to_overwrite_games(arguments, paths);
  const Proposals proposals = make_remixes(arguments);
  if (proposals.remixes.empty()) refuse_remixes(arguments, proposals.rejected);
  for (std::size_t i = 0; i < proposals.remixes.size(); ++i) {
    save_game(proposals.remixes[i].game, paths[i]);
    if (!arguments.json) print_remix(proposals.remixes[i], paths[i]);
  }
  if (arguments.json) print_remixes_as_json(proposals, paths);
  if (proposals.remixes.size() < paths.size()) {
    print_note(fmt::format("found only {} of the {} remixes asked for", proposals.remixes.size(),
                           paths.size()));
  }
}

void declare_remix(Command& command) {
  auto& arguments = command.state<RemixArguments>();
  command.input("GAME", arguments.host, "The game to change");
  command.inputs("--with", arguments.donors, "The games to take a class from");
  command.input("--model", arguments.model,
                "The embedding; by default one is trained on these games", Need::kOptional);
  command.output("-o,--output", arguments.output,
                 "The game file to write; with -n, NAME-1.json and so on");
  command.option("--replace", arguments.options.replace,
                 "The class that makes way; by default the nearest to --bring");
  command.option(
      "--bring", arguments.options.bring,
      "The class that comes in, as CLASS or GAME:CLASS; by default the nearest to --replace");
  command.option("--weight", arguments.options.weight,
                 "Blend the two, from 0 (like --replace) to 1 (like --bring)");
  command.bounded("-n,--count", arguments.count, 1, kMostProposals,
                  "With no class named: how many remixes to propose");
  command.option("--keep-failed", arguments.keep_failed,
                 "Write a remix even if it fails its playtest");
  command.seed(arguments.options.seed);
  command.json(arguments.json);
  command.run([&arguments] { run_remix(arguments); });
}

const Registration kRemixCommand(
    {"remix", "Make a new game by swapping or blending classes",
     "ludovec remix space_invaders.json --with centipede.json -n 3 -o remix.json", declare_remix});

}  // namespace
}  // namespace ludovec::cli
