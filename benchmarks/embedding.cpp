// Times the embedding inside one process, for embedding.py. Each mode prints one number.
//
//   bench_embedding train TABLE PRESET EPOCHS    rows a second
//   bench_embedding embed MODEL TABLE ROWS       seconds for the table's first ROWS rows
//   bench_embedding load MODEL                   seconds
#include "ludovec/embedding.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <string>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

template <typename Work>
double seconds_of(const Work& work) {
  const auto start = Clock::now();
  work();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// The median over a second's worth of calls, as embedding_peers.py takes it.
template <typename Work>
double typical_seconds(const Work& work) {
  work();
  std::vector<double> times;
  double total = 0;
  while (total < 1 || times.size() < 3) total += times.emplace_back(seconds_of(work));
  std::ranges::sort(times);
  return times[times.size() / 2];
}

// All of train() is timed, with the fitting of the vocabulary and the prior.
double training_rate(const std::string& path, const std::string& preset, int epochs) {
  const ludovec::EntityTable table = ludovec::read_entities(path);
  const ludovec::TrainOptions options{.preset = ludovec::parse_preset(preset), .epochs = epochs};
  std::int64_t rows = 0;
  const double seconds =
      seconds_of([&] { rows = ludovec::train(table, options).training().curve.back().rows_seen; });
  return static_cast<double>(rows) / seconds;
}

double embedding_seconds(const std::string& model_path, const std::string& path, int count) {
  const ludovec::Model model = ludovec::load_model(model_path);
  std::vector<std::size_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  const ludovec::EntityTable table = ludovec::select_rows(ludovec::read_entities(path), rows);
  return typical_seconds([&] { ludovec::embed(model, table); });
}

double measure(const std::vector<std::string>& words) {
  if (words.at(0) == "train") return training_rate(words.at(1), words.at(2), stoi(words.at(3)));
  if (words.at(0) == "embed") return embedding_seconds(words.at(1), words.at(2), stoi(words.at(3)));
  return typical_seconds([&] { ludovec::load_model(words.at(1)); });
}

}  // namespace

int main(int argc, char** argv) try {
  fmt::print("{}\n", measure({argv + 1, argv + argc}));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
