#include "analysis/nearest.h"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <cmath>

#include "analysis/baselines.h"
#include "points.h"
#include "support/scratch.h"

namespace ludovec::analysis {
namespace {

void expect_as_brute_force(const Matrix& points, const Matrix& queries, std::size_t k) {
  const std::vector<Found> found = find_nearest(points, queries, k);
  for (std::size_t q = 0; q < queries.rows; ++q) {
    std::vector<double> all;
    all.reserve(points.rows);
    for (std::size_t p = 0; p < points.rows; ++p)
      all.push_back(distance_between(queries.row(q), points.row(p)));
    std::vector<double> sorted = all;
    std::ranges::sort(sorted);
    for (std::size_t j = 0; j < k; ++j) {
      ASSERT_NEAR(all[found[q * k + j].index], sorted[j], 1e-4);
      ASSERT_NEAR(std::sqrt(found[q * k + j].squared_distance), sorted[j], 1e-4);
    }
  }
}

TEST(Nearest, AgreesWithBruteForceOnEveryTarget) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    expect_as_brute_force(test::clustered_points(300, 25, 3), test::clustered_points(70, 25, 3, 2),
                          9);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Nearest, HandlesAllPointsOnePointAndEqualPoints) {
  expect_as_brute_force(test::clustered_points(129, 2, 2), test::clustered_points(3, 2, 2), 129);
  expect_as_brute_force(test::clustered_points(1, 3, 1), test::clustered_points(65, 3, 2), 1);
  expect_as_brute_force(Matrix(200, 4), Matrix(5, 4), 20);
}

TEST(Nearest, RefusesWhatIsNotANumber) {
  Matrix points(3, 2);
  points.values[1] = NAN;
  EXPECT_THAT([&] { find_nearest(points, points, 1); }, test::refuses("not finite"));
}

std::vector<IntegerRow> random_integer_rows(std::size_t count, unsigned values, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<IntegerRow> rows(count);
  for (IntegerRow& row : rows) {
    for (int& value : row) value = static_cast<int>(random() % values) - 2;
  }
  return rows;
}

TEST(Baselines, DistancesAreThePapers) {
  const IntegerRow a = {1, 2, 3, 4, 5, 6, 7, 8};
  const IntegerRow b = {1, 2, 3, 4, 5, 9, 3, 8};
  EXPECT_EQ(jaccard_distance(a, b), 0.25);
  EXPECT_EQ(euclidean_distance(a, b), 5);
}

TEST(Baselines, NearestRowsAgreeWithBruteForce) {
  const auto train = random_integer_rows(150, 6, 1);
  const auto test = random_integer_rows(30, 7, 2);
  const auto by_euclidean = nearest_euclidean(train, test);
  const auto by_jaccard = nearest_jaccard(train, test);
  for (std::size_t i = 0; i < test.size(); ++i) {
    const auto euclidean = [&](const IntegerRow& row) { return euclidean_distance(row, test[i]); };
    const auto both = [&](const IntegerRow& row) {
      return std::pair(jaccard_distance(row, test[i]), euclidean(row));
    };
    EXPECT_EQ(euclidean(by_euclidean[i]), euclidean(std::ranges::min(train, {}, euclidean)));
    EXPECT_EQ(both(by_jaccard[i]), both(std::ranges::min(train, {}, both)));
  }
}

TEST(Baselines, PcaIsExactOnlyWithEnoughComponents) {
  // Eight fields of four values span 8 x 3 dimensions.
  const auto train = random_integer_rows(200, 4, 1);
  const auto test = random_integer_rows(20, 4, 2);
  EXPECT_EQ(pca_round_trip(train, test, 25), test);
  EXPECT_NE(pca_round_trip(train, test, 4), test);
}

TEST(Baselines, NumberLabelsStandForThemselves) {
  entities::TableBuilder builder;
  builder.add("pong", "40", {});
  builder.add("7", "-3", {});
  const EntityTable table = std::move(builder).finish();
  EXPECT_THAT(IntegerCoder(table).rows(table),
              testing::ElementsAre(IntegerRow{40, 0, 0, 0, 0, 0, 0, 0},
                                   IntegerRow{-3, 0, 0, 0, 0, 0, 0, 1}));
}

}  // namespace
}  // namespace ludovec::analysis
