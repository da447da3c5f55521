// Every kernel, on every instruction set of this machine, against plain loops in double precision.
#include "vae/kernels.h"

#include <gtest/gtest.h>

#include "vae/simd_targets.h"
// After the list of targets.
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "random/random.h"

namespace ludovec::vae {
namespace {

class Kernels : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  Grid noise(std::size_t rows, std::size_t columns, float size = 1) {
    Grid grid(rows, columns);
    for (std::size_t row = 0; row < rows; ++row) {
      std::generate_n(grid.row(row), columns, [&] { return size * random_.symmetric(); });
    }
    return grid;
  }

  template <typename Expected>
  static void expect_cells(const Grid& grid, const Expected& expected, double tolerance = 1e-5) {
    for (std::size_t i = 0; i < grid.rows(); ++i) {
      for (std::size_t j = 0; j < grid.columns(); ++j) {
        ASSERT_NEAR(grid.row(i)[j], expected(i, j), tolerance) << "at " << i << ", " << j;
      }
    }
  }

  Random random_{7};
};

INSTANTIATE_TEST_SUITE_P(Targets, Kernels, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

TEST_P(Kernels, MultiplyNarrow) {
  constexpr std::size_t kDepth = 3 * kLanes;
  const Grid left = noise(3, kDepth);
  const Grid right = noise(kNarrowColumns, kDepth);
  const Grid start = noise(2, kNarrowColumns);
  const std::vector<std::uint32_t> start_rows = {1, 0, 1};
  Grid out = noise(3, kNarrowColumns);
  multiply_narrow({out.view(), left.view(), right.view(), start.view(), start_rows.data()});
  expect_cells(out, [&](std::size_t i, std::size_t j) {
    double sum = start.row(start_rows[i])[j];
    for (std::size_t k = 0; k < kDepth; ++k) sum += left.row(i)[k] * right.row(j)[k];
    return sum;
  });
}

TEST_P(Kernels, MultiplyWithEveryOptionAndRaggedSizes) {
  for (unsigned options = 0; options < 32; ++options) {
    const auto has = [&](unsigned bit) { return (options >> bit & 1U) != 0; };
    const std::size_t rows = 1 + random_.below(20);
    const std::size_t columns = 1 + random_.below(50);
    const std::size_t depth = random_.below(30);
    const bool transposed = has(0);
    const Grid left = transposed ? noise(depth, rows) : noise(rows, depth);
    const Grid right = noise(depth, columns);
    const Grid start = noise(rows, columns);
    const Grid gate = noise(rows, columns);
    std::vector<std::uint32_t> start_rows(rows);
    for (std::size_t i = 0; i < rows; ++i) start_rows[i] = has(4) ? random_.below(rows) : i;
    Grid out = noise(rows, columns);
    multiply({.out = out.view(),
              .left = left.view(),
              .right = right.view(),
              .start = has(1) ? start.view() : ConstView{},
              .start_rows = has(4) ? start_rows.data() : nullptr,
              .transpose_left = transposed,
              .rectify = has(2),
              .gate = has(3) ? gate.view() : ConstView{}});
    expect_cells(out, [&](std::size_t i, std::size_t j) {
      double sum = has(1) ? start.row(start_rows[i])[j] : 0;
      for (std::size_t k = 0; k < depth; ++k) {
        sum += (transposed ? left.row(k)[i] : left.row(i)[k]) * right.row(k)[j];
      }
      return (has(2) && sum < 0) || (has(3) && gate.row(i)[j] <= 0) ? 0 : sum;
    });
  }
}

TEST_P(Kernels, Transpose) {
  const Grid in = noise(19, 37);
  Grid out(37, 19);
  transpose(in.view(), out.view());
  expect_cells(
      out, [&](std::size_t i, std::size_t j) { return in.row(j)[i]; }, 0);
}

TEST_P(Kernels, GatherAndScatterSkipMissingLabels) {
  const std::vector<std::int32_t> labels = {0, 3, kNoLabel, 3, kNoLabel, kNoLabel, 2, 4};
  const Places places{labels.data(), 4, 2, 2};
  const auto uses = [&](std::size_t row, std::size_t place) {
    return static_cast<double>(std::count(places.row(row), places.row(row + 1), place));
  };
  const Grid table = noise(5, 21);
  const Grid bias = noise(1, 21);
  Grid rows = noise(4, 21);
  gather(rows.view(), bias.row(0), table.view(), places);
  expect_cells(rows, [&](std::size_t i, std::size_t j) {
    double sum = bias.row(0)[j];
    for (std::size_t place = 0; place < 5; ++place) sum += uses(i, place) * table.row(place)[j];
    return sum;
  });

  Grid sums = noise(3, 21);
  scatter(sums.view(), 1, rows.view(), places);
  expect_cells(sums, [&](std::size_t i, std::size_t j) {
    double sum = 0;
    for (std::size_t row = 0; row < 4; ++row) sum += uses(row, 1 + i) * rows.row(row)[j];
    return sum;
  });
}

TEST_P(Kernels, TwoStepsOfAdam) {
  const Grid before = noise(3, 21);
  const Grid first = noise(3, 21);
  const Grid second = noise(3, 21);
  Grid weights = before;
  Grid mean(3, 21);
  Grid square(3, 21);
  for (const Grid* gradient : {&first, &second}) {
    adam({weights.view(), mean.view(), square.view(), gradient->view(), 0.01F, 1e-3F});
  }
  expect_cells(weights, [&](std::size_t i, std::size_t j) {
    double weight = before.row(i)[j];
    double m = 0;
    double v = 0;
    for (const double g : {first.row(i)[j], second.row(i)[j]}) {
      m = 0.9 * m + 0.1 * g;
      v = 0.999 * v + 0.001 * g * g;
      weight -= 0.01 * m / (std::sqrt(v) + 1e-3);
    }
    return weight;
  });
}

TEST_P(Kernels, DrawAndItsGradient) {
  const Grid mean = noise(3, 25);
  const Grid log_variance = noise(3, 25, 3);
  const Grid normal = noise(3, 25);
  const Grid anchor = noise(3, 25);
  const Grid upstream = noise(3, 25);
  for (const bool rectify : {false, true}) {
    const Posterior posterior{mean.view(), log_variance.view(), normal.view(), rectify};
    const auto off = [&](auto i, auto j) { return rectify && mean.row(i)[j] <= 0; };
    const auto mu = [&](auto i, auto j) { return off(i, j) ? 0.0 : mean.row(i)[j]; };
    const auto sigma = [&](auto i, auto j) { return std::exp(0.5 * log_variance.row(i)[j]); };
    Grid latent = anchor;
    const float kl = add_draw(posterior, latent.view());
    double expected_kl = 0;
    expect_cells(latent, [&](std::size_t i, std::size_t j) {
      expected_kl += (std::pow(mu(i, j), 2) + std::pow(sigma(i, j), 2) - 1) / 2;
      expected_kl -= std::log(sigma(i, j));
      return anchor.row(i)[j] + mu(i, j) + sigma(i, j) * normal.row(i)[j];
    });
    EXPECT_NEAR(kl, expected_kl, 1e-3);

    Grid for_mean(3, 25);
    Grid for_variance(3, 25);
    draw_gradient(posterior, upstream.view(), 0.5F, for_mean.view(), for_variance.view());
    expect_cells(for_mean, [&](std::size_t i, std::size_t j) {
      return off(i, j) ? 0 : upstream.row(i)[j] + 0.5 * mu(i, j);
    });
    expect_cells(for_variance, [&](std::size_t i, std::size_t j) {
      const double s = sigma(i, j);
      return (upstream.row(i)[j] * s * normal.row(i)[j] + 0.5 * (s * s - 1)) / 2;
    });
  }
}

TEST_P(Kernels, SigmoidLossOfLargeLogits) {
  const Grid logits = noise(2, 21, 60);
  const std::vector<std::int32_t> on = {0, 19, 3, 7};
  Grid weights(1, 21);
  std::fill_n(weights.row(0), 20, 1.0F);
  weights.row(0)[20] = 5;
  Grid outputs = logits;
  const float loss = sigmoid_loss(outputs.view(), {on.data(), 2, 2, 2}, weights.row(0));
  double expected = 0;
  expect_cells(outputs, [&](std::size_t i, std::size_t j) {
    const double x = logits.row(i)[j];
    const auto target = static_cast<double>(std::count(&on[2 * i], &on[2 * i] + 2, j));
    expected += weights.row(0)[j] * (std::log1p(std::exp(x)) - target * x);
    return weights.row(0)[j] * (1 / (1 + std::exp(-x)) - target);
  });
  EXPECT_NEAR(loss, expected, 1e-3);
}

TEST_P(Kernels, SoftmaxLossIgnoresThePadding) {
  Grid logits = noise(2, 21, 40);
  logits.row(0)[21] = 1000;
  const std::vector<std::int32_t> targets = {20, 4};
  Grid outputs = logits;
  const float loss = softmax_loss(outputs.view(), {targets.data(), 2, 1, 1});
  double expected = 0;
  expect_cells(outputs, [&](std::size_t i, std::size_t j) {
    double sum = 0;
    for (std::size_t k = 0; k < 21; ++k) sum += std::exp(double{logits.row(i)[k]});
    const double share = std::exp(double{logits.row(i)[j]}) / sum;
    if (static_cast<int>(j) != targets[i]) return share;
    expected -= std::log(share);
    return share - 1;
  });
  EXPECT_NEAR(loss, expected, 1e-3);
}

TEST_P(Kernels, SquaredLoss) {
  const Grid guesses = noise(3, 21);
  const Grid targets = noise(3, 21);
  const Grid weights = noise(1, 21);
  Grid outputs = guesses;
  const float loss = squared_loss(outputs.view(), targets.view(), weights.row(0));
  double expected = 0;
  expect_cells(outputs, [&](std::size_t i, std::size_t j) {
    const double error = guesses.row(i)[j] - targets.row(i)[j];
    expected += weights.row(0)[j] * error * error / 2;
    return weights.row(0)[j] * error;
  });
  EXPECT_NEAR(loss, expected, 1e-4);
}

}  // namespace
}  // namespace ludovec::vae
