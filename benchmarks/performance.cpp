// Times one feature of the C++ library on the files that performance.py made, and prints the
// seconds of its quickest run: bench_performance FOLDER FEATURE
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>

#include "ludovec/blending.h"
#include "ludovec/clip.h"
#include "ludovec/entities.h"
#include "ludovec/evaluation.h"
#include "ludovec/learn.h"
#include "ludovec/map.h"
#include "ludovec/predict.h"
#include "ludovec/remix.h"

namespace {

using namespace ludovec;

// As in performance.py.
constexpr double kSecondsToSpend = 0.5;
constexpr int kFewestRuns = 2;
constexpr int kMostRuns = 2000;

double quickest(const std::function<void()>& work) {
  double best = 1e9;
  double spent = 0;
  for (int run = 0; run < kFewestRuns || (spent < kSecondsToSpend && run < kMostRuns); ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    best = std::min(best, took.count());
    spent += took.count();
  }
  return best;
}

double time_mechanics(const std::filesystem::path& folder, const std::string& feature) {
  if (feature == "track") return quickest([&] { load_clip(folder / "clip.mkv"); });
  const Tracks tracks = load_clip(folder / "clip.csv");
  if (feature == "learn") return quickest([&] { learn({&tracks, 1}); });
  const Game game = load_game(folder / "clip.json");
  return quickest([&] { score_prediction(tracks, predict(game, tracks)); });
}

double time_embedding(const std::filesystem::path& folder, const std::string& feature) {
  const std::vector games = {load_game(folder / "clip.json"), load_game(folder / "donor.json")};
  const Model model = load_model(folder / "model.safetensors");
  const EntityTable table = read_entities(folder / "entities.csv");
  const EntityTable row = select_rows(table, std::vector<std::size_t>{0});
  const Matrix vectors = embed(model, table);
  const auto entity = [&](std::size_t index) { return row_entity(model, table, index); };
  SampleOptions as_many;
  as_many.count = table.rows.size();
  const std::map<std::string, std::function<void()>> features = {
      {"entities",
       [&] {
         distinct_rows(entities_of({games.data(), 1}));
       }},
      {"train", [&] { train(table); }},
      {"eval", [&] { evaluate(table); }},
      {"embed", [&] { embed(model, table); }},
      {"embed one row", [&] { embed(model, row); }},
      {"decode", [&] { decode(model, vectors); }},
      {"sample", [&] { sample(model, as_many); }},
      {"similar", [&] { similar_entities(model, entity(0), table); }},
      {"blend", [&] { blend(model, entity(0), entity(1)); }},
      {"vary", [&] { vary(model, entity(0)); }},
      {"map", [&] { map_entities(model, table); }},
      {"remix",
       [&] {
         propose_remixes(model, games[0], {&games[1], 1});
       }},
  };
  return quickest(features.at(feature));
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw Error("usage: bench_performance FOLDER FEATURE");
  const std::string feature = argv[2];
  const bool mechanics = feature == "track" || feature == "learn" || feature == "predict";
  fmt::print("{}\n", (mechanics ? time_mechanics : time_embedding)(argv[1], feature));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
