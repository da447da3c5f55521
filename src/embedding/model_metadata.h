// The text half of a model file: format version, schema, vocabulary and training summary.
#pragma once

#include <map>
#include <string>

#include "embedding/model_data.h"

namespace ludovec::embedding {

using Metadata = std::map<std::string, std::string>;

/// All of a model but its tensors. The vocabulary has its lists, and none of its floats.
struct ModelOutline {
  Vocabulary vocabulary;
  vae::Schema schema;
  std::vector<std::size_t> prior_counts;
  TrainingSummary training;
};

Metadata metadata_of(const ModelData& data);

/// Throws InputError, without the file's name, unless the parts agree with each other.
ModelOutline outline_from(const Metadata& metadata);

}  // namespace ludovec::embedding
