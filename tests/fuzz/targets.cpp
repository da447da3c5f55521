#include "fuzz/targets.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>
#include <string>

#include "entities/rule_dump.h"
#include "io/npy.h"
#include "ludovec/embedding.h"
#include "ludovec/engine.h"
#include "ludovec/error.h"
#include "ludovec/notation.h"
#include "ludovec/tables.h"

namespace ludovec::fuzz {
namespace {

void require(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

template <typename Action>
void unless_refused(const Action& action) {
  try {
    action();
  } catch (const InputError&) {
    return;
  }
}

/// The table readers take a path. This one names a file in memory.
std::string file_holding(std::string_view bytes) {
  static const int kFile = memfd_create("table", 0);
  require(
      ftruncate(kFile, 0) == 0 && pwrite(kFile, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
      "the file in memory can be written");
  return "/proc/self/fd/" + std::to_string(kFile);
}

void try_model(std::string_view bytes) {
  unless_refused([&] {
    const Model model = model_from_bytes(bytes);
    const Matrix vectors = embed(model, sample(model, {.count = 2}));
    require(std::ranges::all_of(vectors.values, [](float z) { return std::isfinite(z); }),
            "vectors are finite");
    decode(model, model.classes().vectors);
  });
}

void try_npy(std::string_view bytes) {
  unless_refused([&] {
    const Matrix matrix = io::parse_npy(bytes, "npy");
    require(matrix.values.size() == matrix.rows * matrix.columns, "the values fit the shape");
  });
}

void play(const Game& game) {
  constexpr int kRounds = 4;
  constexpr int kLargestDrawnSide = 512;  // Drawing more would only slow the search.
  Engine engine(game);
  for (int round = 0; round < kRounds; ++round) {
    for (const char* action : {"NOOP", "RIGHTFIRE", "UPLEFT"}) engine.step(action);
  }
  if (std::max(game.width, game.height) <= kLargestDrawnSide) std::ignore = engine.render();
}

void try_game(std::string_view bytes) {
  Game game;
  try {
    game = game_from_json(bytes);
  } catch (const InputError&) {
    return;
  }
  play(game);
  describe_rules(game, Notation::kSentences);
  describe_rules(game, Notation::kFacts);
  describe_rules_json(game);
  game_from_json(game_to_json(game));
}

void try_notation(std::string_view bytes) {
  entities::looks_like_text_dump(bytes);
  unless_refused([&] { entities::parse_text_dump(bytes, "dump", "game"); });
  unless_refused([&] { entities::parse_mechanic_maker(bytes, "dump", "game"); });
}

void try_table(std::string_view bytes) {
  const std::string path = file_holding(bytes);
  unless_refused([&] { read_tracks(path); });
  unless_refused([&] { read_inputs(path); });
  unless_refused([&] { read_entities(path); });
  unless_refused([&] { read_vectors(path); });
}

}  // namespace

Target find_target(std::string_view name) {
  const std::map<std::string_view, Target> targets = {{"game", try_game},
                                                      {"model", try_model},
                                                      {"notation", try_notation},
                                                      {"npy", try_npy},
                                                      {"table", try_table}};
  const auto found = targets.find(name);
  return found == targets.end() ? nullptr : found->second;
}

}  // namespace ludovec::fuzz
