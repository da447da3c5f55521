// All that a Model holds.
#pragma once

#include <vector>

#include "embedding/vocabulary.h"
#include "ludovec/embedding.h"
#include "vae/network.h"
#include "vae/prior.h"

namespace ludovec::embedding {

struct ClassPrior {
  vae::Prior mixture;
  std::vector<std::size_t> counts;  ///< Components of each class. They lie in the classes' order.
};

struct ModelData {
  Vocabulary vocabulary;
  vae::Network network;
  ClassPrior prior{};
  NamedVectors classes{};
  TrainingSummary training{};
};

/// In order of game, then entity.
std::vector<ClassRows> sorted_classes(const EntityTable& table);

Matrix class_means(const Matrix& latents, const std::vector<ClassRows>& classes);

/// Throws InputError unless each row is kLatentSize numbers of a sane size.
void check_vectors(MatrixView vectors, std::string_view source);

ClassPrior fit_class_prior(const EntityTable& table, const std::vector<ClassRows>& classes,
                           const Matrix& latents);

}  // namespace ludovec::embedding
