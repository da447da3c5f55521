// A trained model at work: to its latent space, and back.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "embedding/columns.h"
#include "embedding/model_data.h"
#include "ludovec/limits.h"
#include "vae/inference.h"

namespace ludovec {
namespace embedding {

std::vector<ClassRows> sorted_classes(const EntityTable& table) {
  std::vector<ClassRows> classes = classes_of(table);
  std::ranges::sort(classes, {}, [](const ClassRows& c) { return ClassId{c.game, c.entity}; });
  return classes;
}

Matrix class_means(const Matrix& latents, const std::vector<ClassRows>& classes) {
  Matrix means(classes.size(), kLatentSize);
  for (std::size_t c = 0; c < classes.size(); ++c) {
    std::array<double, kLatentSize> sums{};
    for (const std::size_t row : classes[c].rows) {
      std::ranges::transform(sums, latents.row(row), sums.begin(), std::plus{});
    }
    const auto count = static_cast<double>(classes[c].rows.size());
    std::ranges::transform(sums, means.row(c).begin(), [&](double sum) { return sum / count; });
  }
  return means;
}

void check_vectors(MatrixView vectors, std::string_view source) {
  if (vectors.columns != kLatentSize || vectors.values.size() != vectors.rows * kLatentSize) {
    throw InputError(fmt::format("{}: a latent vector has {} numbers, not {}", source, kLatentSize,
                                 vectors.columns));
  }
  for (std::size_t i = 0; i < vectors.values.size(); ++i) {
    if (std::abs(vectors.values[i]) <= limits::kLatentValue) continue;
    throw InputError(fmt::format("{}: row {}: z{} is {}, not a number within {} of 0", source,
                                 i / kLatentSize + 1, i % kLatentSize, vectors.values[i],
                                 limits::kLatentValue));
  }
}

}  // namespace embedding

Preset Model::preset() const { return data_->vocabulary.preset; }
int Model::downscale() const { return data_->vocabulary.downscale; }
const std::vector<std::string>& Model::entities() const { return data_->vocabulary.entities; }
const std::vector<std::string>& Model::games() const { return data_->vocabulary.games; }
const NamedVectors& Model::classes() const { return data_->classes; }
const TrainingSummary& Model::training() const { return data_->training; }

const std::vector<std::string>& Model::behaviour_names() const {
  return data_->vocabulary.behaviour_names;
}

Matrix embed(const Model& model, const EntityTable& table) {
  return vae::encode(model.data().network, embedding::TableRows(model.data().vocabulary, table));
}

NamedVectors embed_classes(const Model& model, const EntityTable& table) {
  const Matrix latents = embed(model, table);
  const std::vector<ClassRows> classes = embedding::sorted_classes(table);
  NamedVectors result{{}, embedding::class_means(latents, classes)};
  for (const ClassRows& group : classes) {
    result.names.push_back({table.games[group.game], table.entities[group.entity]});
  }
  return result;
}

EntityTable decode(const Model& model, MatrixView vectors) {
  embedding::check_vectors(vectors, "vectors");
  EntityTable table{model.entities(), model.games(), std::vector<EntityRow>(vectors.rows),
                    model.behaviour_names(),
                    std::vector<float>(vectors.rows * model.behaviour_names().size())};
  vae::decode(model.data().network, vectors, [&](std::size_t row, auto labels, auto numbers) {
    embedding::store_row(model.data().vocabulary, labels, numbers, table, row);
  });
  return table;
}

}  // namespace ludovec
