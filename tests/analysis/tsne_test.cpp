#include <gmock/gmock.h>
#include <hwy/targets.h>
#include <omp.h>

#include <cmath>
#include <numeric>

#include "analysis/affinities.h"
#include "analysis/nearest.h"
#include "analysis/repulsion.h"
#include "ludovec/map.h"
#include "points.h"
#include "support/scratch.h"

namespace ludovec::analysis {
namespace {

struct Plane {
  std::vector<float> xs;
  std::vector<float> ys;

  Plane(std::size_t count, float scale) {
    const Matrix points = test::clustered_points(count, 2, 3);
    for (std::size_t i = 0; i < count; ++i) {
      xs.push_back(scale * points.row(i)[0]);
      ys.push_back(scale * points.row(i)[1]);
    }
  }

  [[nodiscard]] double q(std::size_t i, std::size_t j) const {
    return 1 / (1 + std::pow(xs[i] - xs[j], 2) + std::pow(ys[i] - ys[j], 2));
  }
};

void on_every_target(const std::function<void()>& check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

void expect_repulsion_near_exact(const Plane& plane) {
  const std::size_t count = plane.xs.size();
  std::vector<std::array<double, 2>> exact(count);
  double q_sum = 0;
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j) {
      const double q = i == j ? 0 : plane.q(i, j);
      q_sum += q;
      exact[i][0] += q * q * (plane.xs[i] - plane.xs[j]);
      exact[i][1] += q * q * (plane.ys[i] - plane.ys[j]);
    }
  }
  on_every_target([&] {
    std::vector<Force> forces(count);
    EXPECT_NEAR(RepulsionTree().push(plane.xs, plane.ys, forces), q_sum, 0.02 * q_sum);
    double error = 0;
    double size = 0;
    for (std::size_t i = 0; i < count; ++i) {
      error += std::hypot(forces[i].x - exact[i][0], forces[i].y - exact[i][1]);
      size += std::hypot(exact[i][0], exact[i][1]);
    }
    EXPECT_LT(error, 0.03 * size);
  });
}

TEST(Tsne, TheTreeGivesNearlyTheExactRepulsionAtAnyScale) {
  for (const float scale : {1e-4F, 0.05F, 5.0F}) expect_repulsion_near_exact(Plane(400, scale));
}

TEST(Tsne, AttractionAgreesWithItsFormula) {
  const Plane plane(kLanes * 2, 0.3F);
  std::vector<std::int32_t> neighbours(plane.xs.size());
  std::iota(neighbours.rbegin(), neighbours.rend(), 0);
  std::vector<float> affinities(neighbours.size());
  std::iota(affinities.begin(), affinities.end(), 1.0F);
  double x = 0;
  double y = 0;
  for (std::size_t at = 0; at < neighbours.size(); ++at) {
    const std::size_t j = neighbours[at];
    x += affinities[at] * plane.q(3, j) * (plane.xs[3] - plane.xs[j]);
    y += affinities[at] * plane.q(3, j) * (plane.ys[3] - plane.ys[j]);
  }
  on_every_target([&] {
    const Force pull = attraction(plane.xs.data(), plane.ys.data(), 3, neighbours.data(),
                                  affinities.data(), neighbours.size());
    EXPECT_LT(std::hypot(pull.x - x, pull.y - y), 2e-3 * std::hypot(x, y));
  });
}

TEST(Tsne, GaussianWeightsAgreeWithTheirFormula) {
  std::vector<float> distances(kLanes);
  std::iota(distances.begin(), distances.end(), 0.0F);
  double sum = 0;
  for (const float distance : distances) sum += std::exp(-0.3 * distance);
  on_every_target([&] {
    std::vector<float> weights(kLanes);
    double entropy = gaussian_weights(distances.data(), kLanes, 0.3F, weights.data());
    for (std::size_t j = 0; j < kLanes; ++j) {
      EXPECT_NEAR(weights[j], std::exp(-0.3 * distances[j]) / sum, 1e-6);
      entropy += weights[j] * std::log(weights[j]);
    }
    EXPECT_NEAR(entropy, 0, 1e-5);
  });
}

TEST(Tsne, AffinitiesOnARingHaveTheAskedPerplexity) {
  // Every point of a ring sees the same, so the joint rows are the conditional ones.
  Matrix ring(100, 2);
  for (std::size_t i = 0; i < ring.rows; ++i) {
    ring.row(i)[0] = std::cos(0.0628318F * static_cast<float>(i));
    ring.row(i)[1] = std::sin(0.0628318F * static_cast<float>(i));
  }
  const Affinities joint = joint_affinities(ring, 10);
  EXPECT_NEAR(std::accumulate(joint.values.begin(), joint.values.end(), 0.0), 1, 1e-4);
  double entropy = 0;
  for (std::size_t at = joint.starts[7]; at < joint.starts[8]; ++at) {
    const double p = 100.0 * joint.values[at];
    if (p > 0) entropy -= p * std::log(p);
  }
  EXPECT_NEAR(std::exp(entropy), 10, 0.05);
}

TEST(Tsne, KeepsClustersApart) {
  const Layout layout = tsne(test::clustered_points(240, 25, 4), {.iterations = 300});
  const std::vector<Found> found = find_nearest(layout.points, layout.points, 10);
  for (std::size_t i = 0; i < found.size(); ++i) {
    ASSERT_EQ(static_cast<std::size_t>(found[i].index) % 4, i / 10 % 4);
  }
  EXPECT_GT(layout.kl, 0);
  EXPECT_LT(layout.kl, 0.8);
}

TEST(Tsne, ThePictureDependsOnTheSeedAndNotOnThreads) {
  const Matrix points = test::clustered_points(kPointsWorthThreads, 3, 4);
  const int threads = omp_get_max_threads();
  omp_set_num_threads(1);
  const Layout alone = tsne(points, {4, 8, 1});
  omp_set_num_threads(3);
  EXPECT_EQ(tsne(points, {4, 8, 1}), alone);
  omp_set_num_threads(threads);
  EXPECT_NE(tsne(points, {4, 8, 2}), alone);
}

TEST(Tsne, FewOrEqualPointsGiveFiniteNumbers) {
  for (const Matrix& points : {Matrix(0, 3), Matrix(1, 3), Matrix(2, 3), Matrix(100, 3),
                               test::clustered_points(2, 1, 2), test::clustered_points(5, 3, 2)}) {
    const Layout layout = tsne(points, {.iterations = 200});
    EXPECT_EQ(layout.points.rows, points.rows);
    EXPECT_TRUE(std::isfinite(layout.kl));
    for (const float value : layout.points.values) EXPECT_TRUE(std::isfinite(value));
  }
}

TEST(Tsne, CanBeCancelledAndRefusesBadOptions) {
  const Matrix points = test::clustered_points(20, 3, 2);
  EXPECT_THROW(tsne(points, {}, [](const ProgressEvent& event) { return event.done < 5; }),
               Cancelled);
  EXPECT_THAT([&] { tsne(points, {.perplexity = NAN}); }, test::refuses("perplexity"));
}

}  // namespace
}  // namespace ludovec::analysis
