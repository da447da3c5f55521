// What the paper sets its VAE against. Each gives one answer for each test row.
#pragma once

#include <span>
#include <vector>

#include "analysis/integers.h"

namespace ludovec::analysis {

/// The training row at the least Euclidean distance.
std::vector<IntegerRow> nearest_euclidean(std::span<const IntegerRow> train,
                                          std::span<const IntegerRow> test);

/// The training row with the most fields in common; of several, the nearest.
std::vector<IntegerRow> nearest_jaccard(std::span<const IntegerRow> train,
                                        std::span<const IntegerRow> test);

/// The one-hot row, through that many principal components of the training rows and back, with the
/// largest value of each field taken.
std::vector<IntegerRow> pca_round_trip(std::span<const IntegerRow> train,
                                       std::span<const IntegerRow> test, std::size_t components);

}  // namespace ludovec::analysis
