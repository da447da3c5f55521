#include "vae/prior.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "random/random.h"

namespace ludovec::vae {
namespace {

struct Spread {
  double sum = 0;
  double squares = 0;
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void add(double value) {
    sum += value;
    squares += value * value;
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

void fit_box(const Matrix& latents, std::span<const std::uint32_t> rows, std::span<float> centre,
             std::span<float> reach) {
  std::vector<Spread> spreads(latents.columns);
  for (const std::uint32_t row : rows) {
    for (std::size_t i = 0; i < spreads.size(); ++i) spreads[i].add(latents.row(row)[i]);
  }
  const auto count = static_cast<double>(rows.size());
  for (std::size_t i = 0; i < spreads.size(); ++i) {
    const Spread& spread = spreads[i];
    const double mean = spread.sum / count;
    const double same_variance = std::sqrt(3 * std::max(0.0, spread.squares / count - mean * mean));
    const double low = std::max(mean - same_variance, spread.low);
    const double high = std::min(mean + same_variance, spread.high);
    centre[i] = static_cast<float>((low + high) / 2);
    reach[i] = static_cast<float>(std::max(0.0, high - low) / 2);
  }
}

}  // namespace

Prior fit_prior(const Matrix& latents, std::span<const Cluster> clusters) {
  const Matrix zeros(clusters.size(), latents.columns);
  Prior prior{{}, zeros, zeros};
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    prior.weights.push_back(clusters[i].weight);
    fit_box(latents, clusters[i].rows, prior.centre.row(i), prior.reach.row(i));
  }
  return prior;
}

Matrix draw(const Prior& prior, std::span<const std::size_t> components, std::size_t count,
            std::uint64_t seed) {
  std::vector<double> running;
  running.reserve(components.size());
  double total = 0;
  for (const std::size_t component : components)
    running.push_back(total += prior.weights[component]);

  Random random(seed);
  Matrix draws(count, prior.centre.columns);
  for (std::size_t row = 0; row < count; ++row) {
    const auto found =
        std::upper_bound(running.begin(), running.end() - 1, total * random.uniform());
    const std::size_t component = components[found - running.begin()];
    for (std::size_t i = 0; i < draws.columns; ++i) {
      draws.row(row)[i] =
          prior.centre.row(component)[i] + prior.reach.row(component)[i] * random.symmetric();
    }
  }
  return draws;
}

}  // namespace ludovec::vae
