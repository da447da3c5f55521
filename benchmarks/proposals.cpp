// A driver of transfer.py. Proposes remixes of each game with all the others, and prints a CSV row
// for each of the first COUNT ideas, whether it passed its playtest or not.
//
//   bench_proposals MODEL COUNT GAME.json...
#include <fmt/core.h>

#include "ludovec/remix.h"

namespace {

using namespace ludovec;

void print_ideas(const Model& model, const Game& host, std::span<const Game> donors, int count) {
  const bool host_passed = playtest(host).passed();
  // The same number of ideas from every game: one whose ideas fail must not be asked for more.
  const Proposals proposals =
      propose_remixes(model, host, donors, {.count = count, .tries = count});
  for (const auto* remixes : {&proposals.remixes, &proposals.rejected}) {
    for (const Remix& made : *remixes) {
      const Playtest& test = made.playtest;
      fmt::print("{},{:d},{},{:d},{:d},{:d},{}\n", host.name, host_passed, made.title,
                 made.weight.has_value(), test.passed(), test.newcomer_meetings > 0,
                 test.passed() ? "" : test.faults.front());
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const Model model = load_model(arguments.at(0));
  std::vector<Game> games;
  for (std::size_t i = 2; i < arguments.size(); ++i) games.push_back(load_game(arguments[i]));
  fmt::print("game,host_passed,title,blend,passed,meets,fault\n");
  for (Game& game : games) {
    std::swap(game, games.front());
    print_ideas(model, games.front(), std::span(games).subspan(1), std::stoi(arguments[1]));
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
