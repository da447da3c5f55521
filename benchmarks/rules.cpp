// The library's side of benchmarks/rules.py. Prints one JSON object.
//
//   bench_rules score TRAIN TEST   learning time, one-step scores, open-loop error, engine speed
//   bench_rules learn CLIP         learning time and peak memory
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <span>
#include <string_view>

#include "ludovec/clip.h"
#include "ludovec/engine.h"
#include "ludovec/learn.h"
#include "ludovec/predict.h"

namespace {

using namespace ludovec;

constexpr std::array kHorizons = {10, 50, 200};
constexpr int kRolloutSpacing = 50;
constexpr int kEngineSteps = 50'000;
// An error counts up to this many pixels; so does an entity that is wrongly gone.
constexpr double kLostError = 32;

template <typename Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

const Sighting* with_id(std::span<const Sighting> rows, int id) {
  const auto found = std::ranges::find(rows, id, &Sighting::id);
  return found == rows.end() ? nullptr : &*found;
}

// Errors of entities that are there at both ends and have moved, as a mean of the classes' means.
class OpenLoopError {
 public:
  void add(const Tracks& clip, const Tracks& run, int first, int steps) {
    for (const Sighting& start : clip.at(first)) {
      const Sighting* before = with_id(clip.at(first - 1), start.id);
      const Sighting* truth = with_id(clip.at(first + steps), start.id);
      if (clip.classes[start.cls].hud || before == nullptr || truth == nullptr ||
          truth->box() == start.box())
        continue;
      const auto error = [&](int x, int y) {
        return std::min(std::hypot(x - truth->x, y - truth->y), kLostError);
      };
      const Sighting* simulated = with_id(run.at(steps), start.id);
      Sums& sums = by_class_[start.cls];
      sums.rules += simulated == nullptr ? kLostError : error(simulated->x, simulated->y);
      sums.baseline +=
          error(start.x + steps * (start.x - before->x), start.y + steps * (start.y - before->y));
      ++sums.count;
    }
  }

  [[nodiscard]] std::string json() const {
    Sums mean;
    for (const auto& [cls, sums] : by_class_) {
      mean.rules += sums.rules / sums.count;
      mean.baseline += sums.baseline / sums.count;
      ++mean.count;
    }
    return mean.count == 0
               ? "null"
               : fmt::format("[{}, {}]", mean.rules / mean.count, mean.baseline / mean.count);
  }

 private:
  struct Sums {
    double rules = 0;
    double baseline = 0;
    double count = 0;
  };
  std::map<int, Sums> by_class_;
};

std::string open_loop_json(const Game& game, const Tracks& clip) {
  std::map<int, OpenLoopError> errors;
  for (int first = kRolloutSpacing; first < clip.frames; first += kRolloutSpacing) {
    const Tracks run = rollout(game, clip, {.steps = kHorizons.back(), .first_frame = first});
    for (const int steps : kHorizons) {
      if (steps < run.frames) errors[steps].add(clip, run, first, steps);
    }
  }
  std::vector<std::string> members;
  members.reserve(kHorizons.size());
  for (const int steps : kHorizons)
    members.push_back(fmt::format("\"{}\": {}", steps, errors[steps].json()));
  return fmt::format("{{{}}}", fmt::join(members, ", "));
}

double engine_speed(const Game& game, const Tracks& clip) {
  Engine engine(game);
  return kEngineSteps / seconds_for([&] {
           for (int step = 0; step < kEngineSteps; ++step)
             engine.step(clip.inputs.actions.at(step % clip.frames));
         });
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string_view> arguments(argv + 1, argv + argc);
  const Tracks train = load_clip(arguments.at(1));
  Game game;
  const double seconds = seconds_for([&] { game = learn({&train, 1}); });
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::size_t conditions = 0;
  for (const Rule& rule : game.rules) conditions += rule.conditions.size();
  fmt::print(R"({{"seconds": {}, "megabytes": {}, "rules": {}, "details": {}, "conditions": {})",
             seconds, usage.ru_maxrss / 1024, game.rules.size(),
             std::ranges::count_if(game.rules, &Rule::detail), conditions);
  if (arguments[0] == "score") {
    const Tracks test = load_clip(arguments.at(2));
    fmt::print(R"(, "score": {}, "rules_only": {}, "open_loop": {}, "engine": {})",
               score_to_json(score_prediction(test, predict(game, test))),
               score_prediction(test, predict(game, test, {.rules_only = true})).exact,
               open_loop_json(game, test), engine_speed(game, test));
  }
  fmt::print("}}\n");
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
