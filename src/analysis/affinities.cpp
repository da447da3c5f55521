#include "analysis/affinities.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "analysis/kernels.h"
#include "analysis/nearest.h"

namespace ludovec::analysis {
namespace {

struct Link {
  std::int32_t to = 0;
  float weight = 0;
};

// Bisects on the log of the precision, with distances scaled so that one range suits all data.
void calibrate(std::span<const Found> found, double perplexity, std::span<Link> links) {
  constexpr int kBisections = 20;
  constexpr float kPadding = 1e20F;
  const float nearest = found.front().squared_distance;
  const float range =
      std::max(found.back().squared_distance - nearest, std::numeric_limits<float>::min());
  std::vector<float> distances(padded_to_lanes(found.size()), kPadding);
  std::vector<float> weights(distances.size());
  for (std::size_t j = 0; j < found.size(); ++j) {
    distances[j] = (found[j].squared_distance - nearest) / range;
  }
  float low = -8;
  float high = 24;
  for (int step = 0; step < kBisections; ++step) {
    const float middle = (low + high) / 2;
    const float entropy =
        gaussian_weights(distances.data(), distances.size(), std::exp(middle), weights.data());
    (entropy > std::log(perplexity) ? low : high) = middle;
  }
  for (std::size_t j = 0; j < found.size(); ++j) links[j] = {found[j].index, weights[j]};
}

// `k` links from each point.
std::vector<Link> conditional_links(const Matrix& points, std::size_t k, double perplexity,
                                    const Progress& progress) {
  std::vector<Found> found = find_nearest(points, points, k + 1, progress);
  std::vector<Link> links(points.rows * k);
#pragma omp parallel for schedule(static)
  for (std::size_t i = 0; i < points.rows; ++i) {
    const std::span own(&found[i * (k + 1)], k + 1);
    // Among equal points, a point need not be its own first neighbour, nor one at all.
    const auto self = std::ranges::find(own, static_cast<std::int32_t>(i), &Found::index);
    if (self != own.end()) std::rotate(self, self + 1, own.end());
    calibrate(own.first(k), perplexity, {&links[i * k], k});
  }
  return links;
}

}  // namespace

Affinities joint_affinities(const Matrix& points, double perplexity, const Progress& progress) {
  const std::size_t count = points.rows;
  perplexity = std::max(1.0, std::min(perplexity, static_cast<double>(count - 1) / 3));
  const std::size_t k = std::min(count - 1, static_cast<std::size_t>(3 * perplexity));
  const std::vector<Link> outgoing = conditional_links(points, k, perplexity, progress);
  std::vector<std::vector<Link>> incoming(count);
  for (std::size_t i = 0; i < outgoing.size(); ++i) {
    incoming[outgoing[i].to].push_back({static_cast<std::int32_t>(i / k), outgoing[i].weight});
  }

  Affinities joint;
  joint.starts.push_back(0);
  const float scale = 0.5F / static_cast<float>(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::vector<Link> row = std::move(incoming[i]);
    row.insert(row.end(), &outgoing[i * k], &outgoing[i * k] + k);
    std::ranges::sort(row, {}, &Link::to);
    for (std::size_t j = 0; j < row.size(); ++j) {
      if (j == 0 || row[j].to != row[j - 1].to) {
        joint.neighbours.push_back(row[j].to);
        joint.values.push_back(0);
      }
      joint.values.back() += scale * row[j].weight;
    }
    joint.starts.push_back(padded_to_lanes(joint.values.size()));
    joint.neighbours.resize(joint.starts.back(), static_cast<std::int32_t>(i));
    joint.values.resize(joint.starts.back());
  }
  return joint;
}

}  // namespace ludovec::analysis
