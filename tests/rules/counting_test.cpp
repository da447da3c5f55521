// The index of conditions and its kernels, against slow references on every target.
#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <bit>
#include <random>

#include "rules/condition_index.h"
#include "rules/count_simd.h"
#include "rules/facts.h"

namespace ludovec::rules {
namespace {

template <typename Check>
void on_every_target(Check check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

// Rows of three weights. The first fact has wide bins, and all together fill two blocks of sets.
FactTable random_table() {
  FactTable table;
  table.candidates.assign(10, {.fact = {}, .cost = 1, .exact_within = 40});
  table.candidates[0].exact_within = 4;
  table.shifts = {0, 0, 0, 0, 0, 2, 19};
  table.transitions.resize(table.shifts.size() * RowSet::kWordBits);
  table.rows = RowSet(table.transitions.size());
  for (std::size_t row = 0; row < table.transitions.size(); ++row) table.rows.insert(row);
  std::mt19937 dice(1);
  table.values.resize(table.candidates.size() * table.transitions.size());
  for (std::int16_t& value : table.values)
    value =
        static_cast<std::int16_t>(dice() % 9 == 0 ? kNoValue : static_cast<int>(dice() % 80) - 40);
  return table;
}

TEST(ConditionIndex, EveryTestMeansItsCondition) {
  const FactTable table = random_table();
  const ConditionIndex index(table);
  const int bins = index.columns().at(0).bins();
  on_every_target([&] {
    for (int low = 0; low < bins; ++low) {
      for (int high = low; high < bins; ++high) {
        const Conjunction tests = {{0, low, high, (low + high) % 2 == 0}};
        const Condition condition = index.conditions(tests)[0];
        EXPECT_EQ(index.passing(tests, table.rows), table.rows.where([&](std::size_t row) {
          return admits(condition, table.values[row]);
        }));
      }
    }
  });
}

TEST(ConditionIndex, CountsTheWeightUpToEachBin) {
  const FactTable table = random_table();
  const ConditionIndex index(table);
  ASSERT_GT(index.columns().back().first_set, kBlockSets);
  for (const std::size_t stride : {1, 3, 200, 1000}) {
    const RowSet mask = table.rows.where([&](std::size_t row) { return (row + 1) % stride == 0; });
    std::vector<std::int32_t> expected;
    index.count(RowSet(table.transitions.size()), expected);
    ASSERT_THAT(expected, testing::Each(0));
    for (const ConditionIndex::Column& column : index.columns()) {
      for (int bin = 0; bin < column.bins(); ++bin) {
        mask.for_each([&](std::size_t row) {
          if (column.values[row] <= column.highest[bin])
            expected[column.first_set + bin] += table.weight(row);
        });
      }
    }
    on_every_target([&] {
      std::vector<std::int32_t> counts(expected.size(), -1);
      index.count(mask, counts);
      EXPECT_EQ(counts, expected);
    });
  }
}

Ceiling slow_ceiling(const BinCounts& counts, const Yardstick& yardstick) {
  Ceiling most{};
  const auto rate = [&](int low, int high, bool negated) {
    const auto rows = [&](const std::int32_t* up_to) {
      const int inside = up_to[high] - (low > 0 ? up_to[low - 1] : 0);
      return static_cast<float>(negated ? up_to[counts.bins - 1] - inside : inside);
    };
    const float wanted = rows(counts.wanted);
    const float all = wanted + rows(counts.unwanted);
    const float excess = std::max(0.0F, wanted - yardstick.base_rate * all);
    most.gain = std::max(most.gain, wanted - yardstick.false_alarm * (all - wanted));
    most.promise = std::max(most.promise, excess * excess / (all + yardstick.padding));
    const float lead = std::max(0.0F, wanted - yardstick.rate * all);
    most.surprise =
        std::max(most.surprise, lead * lead / std::max(1.0F, all * (yardstick.rows - all)));
  };
  for (int bin = 0; bin < counts.bins; ++bin) {
    rate(0, bin, false);
    rate(bin, counts.bins - 1, false);
    rate(bin, bin, false);
    if (counts.negations) rate(bin, bin, true);
  }
  return most;
}

TEST(Counting, FindsTheCeilingOfAFactsTests) {
  std::mt19937 dice(1);
  const Yardstick yardstick{0.8F, 0.4F, 2, 0.3F, 3000};
  for (int bins = 2; bins < 30; ++bins) {
    std::array<std::vector<std::int32_t>, 2> up_to;
    for (std::vector<std::int32_t>& sums : up_to) {
      sums.assign(1 + bins + kBlockWords, 9999);
      for (int bin = 1, sum = 0; bin <= bins; ++bin)
        sums[bin] = sum += static_cast<int>(dice() % 50);
    }
    const BinCounts counts{&up_to[0][1], &up_to[1][1], bins, bins % 2 == 0};
    const Ceiling expected = slow_ceiling(counts, yardstick);
    on_every_target([&] {
      EXPECT_NEAR(find_ceiling(counts, yardstick).gain, expected.gain, 1e-3);
      EXPECT_NEAR(find_ceiling(counts, yardstick).promise, expected.promise, 1e-3);
      EXPECT_NEAR(find_ceiling(counts, yardstick).surprise, expected.surprise, 1e-6);
    });
  }
}

TEST(Counting, CountsBitsOfAnyLength) {
  std::vector<std::uint64_t> words(20);
  std::ranges::generate(words, std::mt19937_64(1));
  on_every_target([&] {
    std::uint64_t sum = 0;
    for (std::size_t size = 0; size < words.size(); sum += std::popcount(words[size++]))
      EXPECT_EQ(count_bits(std::span(words).first(size)), sum);
  });
}

}  // namespace
}  // namespace ludovec::rules
