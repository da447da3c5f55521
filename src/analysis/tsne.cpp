// t-SNE (van der Maaten and Hinton, 2008), started from PCA and with a learning rate that grows
// with the number of points (Kobak and Berens, 2019).
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/affinities.h"
#include "analysis/eigenvectors.h"
#include "analysis/nearest.h"
#include "analysis/repulsion.h"
#include "ludovec/map.h"
#include "random/random.h"

namespace ludovec {
namespace analysis {
namespace {

constexpr float kEarlyExaggeration = 12;
constexpr float kMomentum = 0.8F;
constexpr float kLongestStep = 5;
constexpr float kStartSpread = 1e-4F;
constexpr double kLargestPerplexity = 500;
constexpr int kMostIterations = 100'000;

// The two leading principal components, very small, with a little seeded noise to part equal
// points.
std::array<std::vector<float>, 2> starting_places(Matrix points, std::uint64_t seed) {
  const std::size_t width = points.columns;
  std::vector<double> mean(width);
  for (std::size_t i = 0; i < points.values.size(); ++i) mean[i % width] += points.values[i];
  for (std::size_t i = 0; i < points.values.size(); ++i) {
    points.values[i] -= static_cast<float>(mean[i % width] / static_cast<double>(points.rows));
  }
  Matrix covariance(width, width);
  for (std::size_t i = 0; i < points.values.size(); ++i) {
    const float share = points.values[i] / static_cast<float>(points.rows);
    const auto point = points.row(i / width);
    for (std::size_t k = 0; k < width; ++k) covariance.row(i % width)[k] += share * point[k];
  }
  const Matrix axes = leading_eigenvectors(covariance, 2);

  std::array<std::vector<float>, 2> places;
  places.fill(std::vector<float>(points.rows));
  for (std::size_t axis = 0; axis < axes.rows; ++axis) {
    for (std::size_t i = 0; i < points.values.size(); ++i) {
      places[axis][i / width] += points.values[i] * axes.row(axis)[i % width];
    }
  }
  double variance = 0;
  for (const double x : places[0]) variance += x * x / static_cast<double>(points.rows);
  const double scale = variance > 0 ? kStartSpread / std::sqrt(variance) : 0;
  Random random(seed);
  for (std::vector<float>& axis : places) {
    for (float& value : axis)
      value = static_cast<float>(value * scale) + random.normal() * kStartSpread / 100;
  }
  return places;
}

// One coordinate's descent, with momentum and a gain that grows while the direction holds.
struct Descent {
  float velocity = 0;
  float gain = 1;

  void steer(float gradient, float rate) {
    gain = gradient * velocity < 0 ? gain + 0.2F : std::max(gain * 0.8F, 0.01F);
    velocity =
        std::clamp(kMomentum * velocity - rate * gain * gradient, -kLongestStep, kLongestStep);
  }
};

class MapOptimiser {
 public:
  MapOptimiser(Affinities affinities, std::array<std::vector<float>, 2> places)
      : affinities_(std::move(affinities)),
        xs_(std::move(places[0])),
        ys_(std::move(places[1])),
        pushes_(xs_.size()),
        descents_(xs_.size()) {}

  void step(float exaggeration) {
    const float normaliser = 1 / push_apart();
    const float rate = static_cast<float>(xs_.size()) / exaggeration;
#pragma omp parallel for schedule(dynamic, 256) if (xs_.size() >= kPointsWorthThreads)
    for (std::size_t i = 0; i < xs_.size(); ++i) {
      const std::size_t start = affinities_.starts[i];
      const Force pull = attraction(xs_.data(), ys_.data(), i, &affinities_.neighbours[start],
                                    &affinities_.values[start], affinities_.starts[i + 1] - start);
      descents_[i][0].steer(exaggeration * pull.x - normaliser * pushes_[i].x, rate);
      descents_[i][1].steer(exaggeration * pull.y - normaliser * pushes_[i].y, rate);
    }
    for (std::size_t i = 0; i < xs_.size(); ++i) {
      xs_[i] += descents_[i][0].velocity;
      ys_[i] += descents_[i][1].velocity;
    }
  }

  [[nodiscard]] double divergence() {
    double sum = std::log(push_apart());
    for (std::size_t i = 0; i < xs_.size(); ++i) {
      for (std::size_t at = affinities_.starts[i]; at < affinities_.starts[i + 1]; ++at) {
        const float p = affinities_.values[at];
        const float dx = xs_[i] - xs_[affinities_.neighbours[at]];
        const float dy = ys_[i] - ys_[affinities_.neighbours[at]];
        if (p > 0) sum += p * std::log(p * (1 + dx * dx + dy * dy));
      }
    }
    return std::max(sum, 0.0);
  }

  [[nodiscard]] std::array<float, 2> place(std::size_t i) const { return {xs_[i], ys_[i]}; }

 private:
  // The sum of q is kept above what rounding could leave of it in a map of very few points.
  float push_apart() { return std::max(static_cast<float>(tree_.push(xs_, ys_, pushes_)), 1e-3F); }

  Affinities affinities_;
  std::vector<float> xs_;
  std::vector<float> ys_;
  std::vector<Force> pushes_;
  std::vector<std::array<Descent, 2>> descents_;
  RepulsionTree tree_;
};

}  // namespace
}  // namespace analysis

Layout tsne(const Matrix& vectors, const TsneOptions& options, const Progress& progress) {
  using namespace analysis;
  if (std::isnan(options.perplexity) || options.perplexity < 1 ||
      options.perplexity > kLargestPerplexity) {
    throw InputError(fmt::format("the perplexity must be from 1 to {}", kLargestPerplexity));
  }
  if (options.iterations < 1 || options.iterations > kMostIterations) {
    throw InputError(fmt::format("t-SNE takes from 1 to {} iterations", kMostIterations));
  }
  Layout layout{Matrix(vectors.rows, 2)};
  if (vectors.rows < 2 || vectors.columns == 0) return layout;

  // With neighbours near each other in memory, their places are in cache when they are needed.
  const std::vector<std::size_t> order = spatial_order(vectors);
  const Matrix points = take_rows(vectors, order);
  MapOptimiser optimiser(joint_affinities(points, options.perplexity, progress),
                         starting_places(points, options.seed));
  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    report_progress(progress, "mapping", iteration, options.iterations);
    optimiser.step(iteration < options.iterations / 4 ? kEarlyExaggeration : 1);
  }
  layout.kl = optimiser.divergence();
  for (std::size_t i = 0; i < order.size(); ++i) {
    std::ranges::copy(optimiser.place(i), layout.points.row(order[i]).begin());
  }
  return layout;
}

}  // namespace ludovec
