#include "ludovec/evaluation.h"

#include <fmt/core.h>

#include <cmath>

#include "analysis/baselines.h"
#include "analysis/claim.h"
#include "analysis/sampling.h"
#include "io/text.h"
#include "ludovec/embedding.h"

namespace ludovec {
namespace analysis {
namespace {

constexpr std::size_t kHeldOutOneIn = 10;
constexpr std::size_t kPaperLabels = 200;
constexpr int kMostRuns = 1000;

using Baseline = std::vector<IntegerRow> (*)(std::span<const IntegerRow>,
                                             std::span<const IntegerRow>);

struct Method {
  const char* name;
  const char* title;
  bool one_hot;  // bound by the paper's 200 values a field
  Preset preset;
  Baseline baseline;  // null for a VAE
};

std::vector<IntegerRow> pca_baseline(std::span<const IntegerRow> train,
                                     std::span<const IntegerRow> test) {
  return pca_round_trip(train, test, kLatentSize);
}

constexpr std::array<Method, 6> kMethods = {{
    {"vae", "VAE, default", false, Preset::kDefault, nullptr},
    {"paper_vae", "VAE, paper", true, Preset::kPaper, nullptr},
    {"paper_numeric_vae", "VAE, paper's first form", true, Preset::kPaperNumeric, nullptr},
    {"pca", "PCA", true, {}, pca_baseline},
    {"nearest_euclidean", "Nearest row, Euclidean", false, {}, nearest_euclidean},
    {"nearest_jaccard", "Nearest row, Jaccard", false, {}, nearest_jaccard},
}};

struct Split {
  std::uint64_t seed = 0;
  EntityTable train;
  EntityTable test;
  EntityTable triples;
};

Split split_rows(const EntityTable& table, std::uint64_t seed) {
  std::vector<std::size_t> order = shuffled_indices(table.rows.size(), seed);
  const auto held_out = static_cast<std::ptrdiff_t>(order.size() / kHeldOutOneIn);
  // Training rows keep the table's order, and so its labels keep theirs.
  std::sort(order.begin() + held_out, order.end());
  Split split{seed,
              select_rows(table, std::span(order).subspan(held_out)),
              select_rows(table, std::span(order).first(held_out)),
              {}};
  split.triples = likeness_triples(split.train, split.test, seed);
  return split;
}

MethodResult run_method(const Method& method, const Split& split, const IntegerCoder& coder,
                        const Progress& progress) {
  MethodResult result;
  result.name = method.name;
  result.title = method.title;
  const std::vector<IntegerRow> truth = coder.rows(split.test);
  std::vector<IntegerRow> answers;
  if (method.baseline != nullptr) {
    report_progress(progress, method.title, 0, 0);
    answers = method.baseline(coder.rows(split.train), truth);
  } else {
    const Progress titled = [&](const ProgressEvent& event) {
      return !progress || progress({method.title, event.done, event.total});
    };
    const Model model = train(split.train, {.preset = method.preset, .seed = split.seed}, titled);
    answers = coder.rows(decode(model, embed(model, split.test)));
    result.alike_nearer = alike_nearer(model, split.triples);
  }

  Scores sum;
  for (std::size_t i = 0; i < truth.size(); ++i) {
    const double jaccard = jaccard_distance(truth[i], answers[i]);
    const double euclidean = euclidean_distance(truth[i], answers[i]);
    result.jaccard.push_back(static_cast<float>(jaccard));
    result.euclidean.push_back(static_cast<float>(euclidean));
    sum = {sum.jaccard + jaccard, sum.euclidean + euclidean, sum.exact + (jaccard == 0 ? 1 : 0)};
  }
  const auto count = static_cast<double>(truth.size());
  result.mean = {sum.jaccard / count, sum.euclidean / count, sum.exact / count};
  return result;
}

MethodResult summarise_runs(const std::vector<MethodResult>& runs) {
  MethodResult result = runs.front();
  const auto count = static_cast<double>(runs.size());
  for (const auto score : {&Scores::jaccard, &Scores::euclidean, &Scores::exact}) {
    double sum = 0;
    for (const MethodResult& run : runs) sum += run.mean.*score;
    result.mean.*score = sum / count;
    double squares = 0;
    for (const MethodResult& run : runs) squares += std::pow(run.mean.*score - sum / count, 2);
    result.spread.*score = count > 1 ? std::sqrt(squares / (count - 1)) : 0;
  }
  double held = 0;
  double measured = 0;
  for (const MethodResult& run : runs) {
    held += run.alike_nearer.value_or(0);
    measured += run.alike_nearer ? 1 : 0;
  }
  if (measured > 0) result.alike_nearer = held / measured;
  return result;
}

std::vector<Method> choose_methods(const EntityTable& table, const EvalOptions& options,
                                   std::vector<std::string>& notes) {
  const std::vector<std::string> names = method_names();
  for (const std::string& name : options.methods) {
    if (std::ranges::count(names, name) > 0) continue;
    throw InputError("no method is called " + io::quote(name) + io::suggestion(name, names));
  }
  std::vector<Method> methods(kMethods.begin(), kMethods.end());
  std::erase_if(methods, [&](const Method& method) {
    return !options.methods.empty() && std::ranges::count(options.methods, method.name) == 0;
  });
  const std::size_t labels = std::max(table.entities.size(), table.games.size());
  if (labels > kPaperLabels &&
      std::erase_if(methods, [](const Method& m) { return m.one_hot; }) > 0) {
    notes.push_back(fmt::format("the paper's VAE and PCA are left out: they hold {} labels, not {}",
                                kPaperLabels, labels));
  }
  return methods;
}

}  // namespace
}  // namespace analysis

std::vector<std::string> method_names() {
  std::vector<std::string> names;
  names.reserve(analysis::kMethods.size());
  for (const auto& method : analysis::kMethods) names.emplace_back(method.name);
  return names;
}

Evaluation evaluate(const EntityTable& table, const EvalOptions& options,
                    const Progress& progress) {
  using namespace analysis;
  if (options.runs < 1 || options.runs > kMostRuns) {
    throw InputError(fmt::format("the number of runs must be from 1 to {}", kMostRuns));
  }
  Evaluation evaluation;
  evaluation.seed = options.seed;
  evaluation.runs = options.runs;
  const std::vector<Method> methods = choose_methods(table, options, evaluation.notes);
  if (std::ranges::any_of(methods, &Method::one_hot)) {
    evaluation.downscale = smallest_paper_downscale(table);
  }
  if (evaluation.downscale > 1) {
    evaluation.notes.push_back(fmt::format(
        "for every method, values are divided by {} to fit the paper's range of -100 to 99",
        evaluation.downscale));
  }
  const EntityTable rows = distinct_rows(downscaled(table, evaluation.downscale));
  evaluation.rows = rows.rows.size();
  if (evaluation.rows < kHeldOutOneIn) {
    throw InputError(fmt::format("holding out a tenth needs {} distinct rows, and there are {}",
                                 kHeldOutOneIn, evaluation.rows));
  }

  const IntegerCoder coder(rows);
  std::vector<std::vector<MethodResult>> results(methods.size());
  for (int run = 0; run < options.runs; ++run) {
    const Split split = split_rows(rows, options.seed + run);
    if (run == 0) evaluation.test = split.test;
    for (std::size_t m = 0; m < methods.size(); ++m) {
      results[m].push_back(run_method(methods[m], split, coder, progress));
    }
  }
  for (const auto& runs : results) evaluation.methods.push_back(summarise_runs(runs));
  return evaluation;
}

}  // namespace ludovec
