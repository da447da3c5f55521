// From a table to a model.
#include <fmt/core.h>

#include <utility>

#include "embedding/columns.h"
#include "embedding/model_data.h"
#include "embedding/presets.h"
#include "ludovec/limits.h"
#include "vae/inference.h"

namespace ludovec {
namespace embedding {
namespace {

// The usual measure, from Burda, Grosse and Salakhutdinov (2016).
int count_active_dimensions(const Matrix& latents) {
  constexpr double kLeastVariance = 0.01;
  std::vector<double> sums(latents.columns);
  std::vector<double> squares(latents.columns);
  for (std::size_t row = 0; row < latents.rows; ++row) {
    for (std::size_t i = 0; i < latents.columns; ++i) {
      const double value = latents.row(row)[i];
      sums[i] += value;
      squares[i] += value * value;
    }
  }
  const auto count = static_cast<double>(latents.rows);
  int active = 0;
  for (std::size_t i = 0; i < latents.columns; ++i) {
    const double mean = sums[i] / count;
    active += squares[i] / count - mean * mean > kLeastVariance ? 1 : 0;
  }
  return active;
}

TrainingSummary summarize(const std::vector<vae::Round>& rounds, const Matrix& latents) {
  TrainingSummary summary{.rows = static_cast<std::int64_t>(latents.rows),
                          .curve = {},
                          .kl = rounds.back().kl,
                          .active_dimensions = count_active_dimensions(latents)};
  for (const vae::Round& round : rounds) {
    summary.curve.push_back({round.rows_seen, round.loss, round.kl});
  }
  return summary;
}

ModelData fit_model(const EntityTable& table, const TrainOptions& options,
                    const Progress& progress) {
  const std::vector<ClassRows> classes = sorted_classes(table);
  const Vocabulary vocabulary = fit_vocabulary(table, classes, options.preset);
  ModelData data{vocabulary, untrained_network(vocabulary, options.seed)};

  const TableRows rows(vocabulary, table);
  const auto rounds = vae::fit(data.network, rows, plan_for(classes, options), progress);
  const Matrix latents = vae::encode(data.network, rows);
  data.prior = fit_class_prior(table, classes, latents);
  data.classes = {vocabulary.class_names(), class_means(latents, classes)};
  data.training = summarize(rounds, latents);
  return data;
}

}  // namespace
}  // namespace embedding

Model train(const EntityTable& table, const TrainOptions& options, const Progress& progress) {
  using namespace embedding;
  if (table.rows.empty()) throw InputError("there are no rows to train on");
  if (options.epochs < 0) {
    throw InputError(fmt::format("cannot train for {} epochs", options.epochs));
  }
  if (options.downscale < 1 || options.downscale > limits::kCoordinate) {
    throw InputError(fmt::format("the downscale must be from 1 to {}", limits::kCoordinate));
  }
  check_table(table, options.preset, options.downscale);
  // Rows that become one when divided count once.
  ModelData data =
      options.downscale == 1
          ? fit_model(table, options, progress)
          : fit_model(distinct_rows(downscaled(table, options.downscale)), options, progress);
  data.vocabulary.downscale = options.downscale;
  return Model(std::make_shared<const ModelData>(std::move(data)));
}

}  // namespace ludovec
