#include "ludovec/analyze.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "io/text.h"
#include "ludovec/clip.h"
#include "ludovec/entities.h"
#include "ludovec/learn.h"
#include "pipeline/steps.h"

namespace ludovec {
namespace {

constexpr std::size_t kFewestRowsToEvaluate = 10;
constexpr int kFewestFramesToHoldOut = 6;

Tracks frames_of(const Tracks& clip, int first, int end) {
  TrackOptions range;
  range.first_frame = first;
  range.end_frame = end;
  return cut_tracks(clip, range);
}

/// Clips of one name, such as `pong/train.mkv` and `boxing/train.mkv`, take their folders' too.
std::vector<std::string> game_names(std::span<const std::filesystem::path> clips) {
  std::multiset<std::string> stems;
  for (const auto& clip : clips) stems.insert(clip_name(clip));
  std::set<std::string> taken = {"eval"};  // as eval.json is
  std::vector<std::string> names;
  for (const auto& clip : clips) {
    std::string stem = clip_name(clip);
    if (stems.count(stem) > 1) {
      const auto folder = std::filesystem::weakly_canonical(std::filesystem::absolute(clip))
                              .parent_path()
                              .filename();
      stem = fmt::format("{}_{}", io::valid_utf8(folder.string()), stem);
    }
    std::string name = stem;
    for (int copy = 2; !taken.insert(io::lower_case(name)).second; ++copy) {
      name = fmt::format("{}_{}", stem, copy);
    }
    names.push_back(name);
  }
  return names;
}

}  // namespace

PredictionScore held_out_score(const Tracks& clip, const Progress& progress) {
  const int first = clip.rows.empty() ? clip.frames : clip.rows.front().frame;
  if (clip.frames - first < kFewestFramesToHoldOut) return {};
  const int split = first + (clip.frames - first) * 2 / 3;
  const Tracks seen = frames_of(clip, first, split);
  const Tracks unseen = frames_of(clip, split, clip.frames);
  const Game game = learn(std::span(&seen, 1), {}, progress);
  return score_prediction(unseen, predict(game, unseen, {}, progress));
}

Game learn_with_entities(const Tracks& clip, const std::string& name, const Progress& progress) {
  Game game = learn(std::span(&clip, 1), {.name = name}, progress);
  if (std::ranges::all_of(game.profiles, [](const auto& p) { return p.states.empty(); })) {
    throw InputError(clip.name + ": shows no entities to learn from");
  }
  return game;
}

Results analyze(std::span<const std::filesystem::path> clips, const AnalyzeOptions& options,
                const Progress& progress) {
  if (clips.empty()) throw InputError("there is no clip to analyze");
  if (options.clip.inputs && clips.size() > 1) {
    throw InputError(options.clip.inputs->string() +
                     ": one inputs file cannot serve several clips; put each beside its clip");
  }
  const std::vector<std::string> names = game_names(clips);
  std::vector<Game> games;
  std::vector<PredictionScore> scores;
  for (const auto& path : clips) {
    const Tracks clip = load_clip(path, options.clip, progress);
    games.push_back(learn_with_entities(clip, names[games.size()], progress));
    scores.push_back(held_out_score(clip, progress));
  }

  EntityTable table = entities_of(games);
  Model model = train(table, {.seed = options.seed}, progress);
  Results results{std::move(games), std::move(scores), std::move(table), std::move(model), {}, {}};
  if (results.table.rows.size() < kFewestRowsToEvaluate) {
    results.notes.push_back(
        fmt::format("{} entity states are too few to hold out a tenth, so there is no evaluation",
                    results.table.rows.size()));
    return results;
  }
  EvalOptions evaluation;
  evaluation.seed = options.seed;
  results.evaluation = evaluate(results.table, evaluation, progress);
  results.notes = results.evaluation->notes;
  return results;
}

}  // namespace ludovec
