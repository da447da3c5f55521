#include "tracking/assignment.h"

#include <gtest/gtest.h>

#include <random>

namespace ludovec::tracking {
namespace {

using Gains = std::vector<std::vector<int>>;

int best_by_search(const Gains& gains, std::size_t row, unsigned taken) {
  if (row == gains.size()) return 0;
  int best = best_by_search(gains, row + 1, taken);
  for (unsigned c = 0; c < gains[row].size(); ++c) {
    if ((taken >> c & 1U) != 0) continue;
    best = std::max(best, gains[row][c] + best_by_search(gains, row + 1, taken | 1U << c));
  }
  return best;
}

TEST(Assignment, IsAsGoodAsAnExhaustiveSearch) {
  for (int trial = 0; trial < 300; ++trial) {
    std::mt19937 random(trial);
    const int rows = 1 + trial % 6;
    const int columns = 1 + trial / 6 % 5;
    Gains gains(rows, std::vector<int>(columns));
    std::vector<Pairing> options;
    for (int i = 0; i < rows * columns; ++i) {
      if (random() % 3 == 0) continue;
      options.push_back({i / columns, i % columns, 1 + static_cast<int>(random() % 20)});
      gains[i / columns][i % columns] = options.back().gain;
    }
    const std::vector<int> chosen = assign(options, rows, columns);
    std::vector<int> uses(columns);
    int sum = 0;
    for (int row = 0; row < rows; ++row) {
      if (chosen[row] == kUnpaired) continue;
      ASSERT_EQ(++uses[chosen[row]], 1);
      sum += gains[row][chosen[row]];
    }
    ASSERT_EQ(sum, best_by_search(gains, 0, 0)) << trial;
  }
}

}  // namespace
}  // namespace ludovec::tracking
