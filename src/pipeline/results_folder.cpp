#include <algorithm>

#include "io/files.h"
#include "io/staging.h"
#include "ludovec/analyze.h"
#include "ludovec/report.h"
#include "pipeline/steps.h"

namespace ludovec {
namespace {

constexpr const char* kEntitiesFile = "entities.csv";
constexpr const char* kEvaluationFile = "eval.json";
constexpr const char* kReportFile = "report.html";

}  // namespace

std::string game_file_name(std::string name) {
  std::ranges::replace(name, '/', '_');
  return name + ".json";
}

void check_results_folder(const std::filesystem::path& folder,
                          std::span<const std::filesystem::path> clips) {
  for (const auto& clip : clips) {
    std::error_code missing;
    if (std::filesystem::equivalent(clip, folder / kEntitiesFile, missing)) {
      throw InputError(clip.string() + ": is also an output; name another folder");
    }
  }
  const io::Staging trial(folder);
}

void save_results(const Results& results, const std::filesystem::path& folder,
                  const Progress& progress) {
  const std::string report = report_html(results, progress);
  io::Staging staging(folder);
  for (const Game& game : results.games) save_game(game, staging / game_file_name(game.name));
  write_entities(results.table, staging / kEntitiesFile);
  save_model(results.model, staging / kModelFileName);
  io::write_file(staging / kReportFile, report);
  // Without an evaluation the file is still written, so that an earlier run's cannot pass for it.
  write_evaluation(results.evaluation.value_or(Evaluation()), staging / kEvaluationFile);
  staging.commit();
}

Results load_results(const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder / kModelFileName)) {
    throw InputError(folder.string() + ": holds no " + kModelFileName +
                     "; name a folder that `ludovec analyze` or `ludovec demo` wrote");
  }
  Results results{{}, {}, {}, load_model(folder / kModelFileName), {}, {}};
  for (const std::string& name : results.model.games()) {
    const std::filesystem::path file = folder / game_file_name(name);
    if (std::filesystem::exists(file)) results.games.push_back(load_game(file));
  }
  if (std::filesystem::exists(folder / kEntitiesFile)) {
    results.table = read_entities(folder / kEntitiesFile);
  }
  return results;
}

}  // namespace ludovec
