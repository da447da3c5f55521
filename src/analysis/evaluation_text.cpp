// An evaluation as a table, and as JSON.
#include <fmt/core.h>

#include <algorithm>

#include "io/files.h"
#include "io/json.h"
#include "ludovec/evaluation.h"

namespace ludovec {
namespace analysis {
namespace {

io::Json scores_json(const Scores& scores) {
  return {{"jaccard", scores.jaccard}, {"euclidean", scores.euclidean}, {"exact", scores.exact}};
}

}  // namespace
}  // namespace analysis

std::vector<std::vector<std::string>> evaluation_table(const Evaluation& evaluation) {
  const bool claim = std::ranges::any_of(evaluation.methods, [](const MethodResult& method) {
    return method.alike_nearer.has_value();
  });
  const auto cell = [&](double mean, double spread, int decimals, std::string_view unit) {
    if (evaluation.runs == 1) return fmt::format("{:.{}f}{}", mean, decimals, unit);
    return fmt::format("{:.{}f} \u00B1 {:.{}f}{}", mean, decimals, spread, decimals, unit);
  };
  std::vector<std::vector<std::string>> rows = {{"Method", "Jaccard", "Euclidean", "Exact"}};
  if (claim) rows.front().emplace_back("Alike nearer");
  for (const MethodResult& method : evaluation.methods) {
    rows.push_back({method.title, cell(method.mean.jaccard, method.spread.jaccard, 4, ""),
                    cell(method.mean.euclidean, method.spread.euclidean, 2, ""),
                    cell(100 * method.mean.exact, 100 * method.spread.exact, 1, "%")});
    if (!claim) continue;
    rows.back().push_back(method.alike_nearer ? fmt::format("{:.1f}%", 100 * *method.alike_nearer)
                                              : "");
  }
  return rows;
}

std::string evaluation_to_json(const Evaluation& evaluation) {
  io::Json methods = io::Json::object();
  for (const MethodResult& method : evaluation.methods) {
    io::Json entry = analysis::scores_json(method.mean);
    if (evaluation.runs > 1) entry["spread"] = analysis::scores_json(method.spread);
    if (method.alike_nearer) entry["alike_nearer"] = *method.alike_nearer;
    methods[method.name] = std::move(entry);
  }
  const io::Json json = {
      {"rows", evaluation.rows},           {"test_rows", evaluation.test.rows.size()},
      {"downscale", evaluation.downscale}, {"seed", evaluation.seed},
      {"runs", evaluation.runs},           {"methods", std::move(methods)}};
  return json.dump(2) + "\n";
}

void write_evaluation(const Evaluation& evaluation, const std::filesystem::path& path) {
  io::write_file(path, evaluation_to_json(evaluation));
}

}  // namespace ludovec
