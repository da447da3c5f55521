// Each preset as settings of the one VAE.
#pragma once

#include <vector>

#include "embedding/vocabulary.h"
#include "vae/network.h"
#include "vae/trainer.h"

namespace ludovec::embedding {

/// Throws InputError if there are more labels than the preset has room for.
vae::Schema schema_for(const Vocabulary& vocabulary);

vae::Network untrained_network(const Vocabulary& vocabulary, std::uint64_t seed);

vae::TrainingPlan plan_for(const std::vector<ClassRows>& classes, const TrainOptions& options);

}  // namespace ludovec::embedding
