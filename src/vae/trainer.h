// Training by Adam. The result depends on the seed alone, not on threads or timing.
#pragma once

#include <cstdint>
#include <vector>

#include "ludovec/progress.h"
#include "vae/network.h"

namespace ludovec::vae {

struct TrainingPlan {
  /// The rows of one pass, which is shuffled each time. A row may be named more than once.
  std::vector<std::uint32_t> order;
  std::size_t batch_size = 32;  ///< A multiple of 16.
  float learning_rate = 1e-3F;
  std::size_t most_steps = 0;
  std::size_t round_steps = 100;  ///< The loss is noted after each round.
  /// Whether to lower the rate each time the loss stops falling, and stop when that no longer pays.
  bool anneal = false;
  /// If above 0, the labels take turns in cohorts of this many (see cohorts.h).
  std::size_t cohort_labels = 0;
  std::size_t cohort_steps = 10;  ///< The length of a turn.
  std::uint64_t seed = 0;
};

/// Means over a round's rows.
struct Round {
  std::int64_t rows_seen = 0;
  float loss = 0;
  float kl = 0;
};

std::vector<Round> fit(Network& network, const Rows& rows, TrainingPlan plan,
                       const Progress& progress);

}  // namespace ludovec::vae
