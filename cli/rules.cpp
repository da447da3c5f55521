#include "command.h"
#include "console.h"
#include "ludovec/notation.h"

namespace ludovec::cli {
namespace {

struct RulesArguments {
  Path game;
  std::string notation = "sentences";
  bool json = false;
};

void run_rules(const RulesArguments& arguments) {
  const Game game = load_game(arguments.game);
  const Notation notation = arguments.notation == "facts" ? Notation::kFacts : Notation::kSentences;
  std::string text = arguments.json ? describe_rules_json(game) : describe_rules(game, notation);
  if (text.ends_with('\n')) text.pop_back();
  print_line(text);
}

void declare_rules(Command& command) {
  auto& arguments = command.state<RulesArguments>();
  command.input("GAME", arguments.game, "A game file");
  command.choice("--notation", arguments.notation, {"sentences", "facts"},
                 "Plain sentences, or the paper's facts");
  command.json(arguments.json);
  command.run([&arguments] { run_rules(arguments); });
}

const Registration kRulesCommand({"rules", "Show a game's rules", "ludovec rules pong.json",
                                  declare_rules});

}  // namespace
}  // namespace ludovec::cli
