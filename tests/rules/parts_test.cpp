// The learner's and the world's inner parts, against slow references.
#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <bit>
#include <random>

#include "rules/condition_index.h"
#include "rules/count_simd.h"
#include "rules/facts.h"

namespace ludovec::rules {
namespace {

TEST(Counting, AgreesWithALoopOnEveryTarget) {
  constexpr std::size_t kWords = 13;
  constexpr std::size_t kSets = 3 * kBlockSets;
  std::mt19937_64 dice(1);
  std::vector<std::uint64_t> blocks(kSets * kWords);
  std::ranges::generate(blocks, std::ref(dice));
  const std::vector<MaskWord> mask = {{dice(), 0, 0}, {~std::uint64_t{0}, 5, 3}, {dice(), 12, 20}};
  std::vector<std::uint64_t> expected(kSets);
  for (std::size_t set = 0; set < kSets; ++set) {
    for (const MaskWord& word : mask) {
      const std::uint64_t bits =
          blocks[(set / kBlockSets * kWords + word.index) * kBlockSets + set % kBlockSets];
      expected[set] += static_cast<std::uint64_t>(std::popcount(bits & word.bits)) << word.shift;
    }
  }
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    std::vector<std::uint64_t> counts(kSets);
    count_shared(blocks.data(), kWords, mask, counts);
    EXPECT_EQ(counts, expected);
    std::uint64_t sum = 0;
    for (std::size_t size = 0; size < 20; sum += std::popcount(blocks[size++])) {
      EXPECT_EQ(count_bits(std::span(blocks).first(size)), sum);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(ConditionIndex, EveryTestMeansItsCondition) {
  FactTable table;
  table.candidates.resize(1);
  table.candidates[0].cost = 1;
  table.candidates[0].exact_within = 4;
  table.transitions.resize(192);
  table.shifts = {0, 0, 2};
  table.rows = RowSet(192);
  std::mt19937 dice(1);
  for (std::size_t row = 0; row < 192; ++row) {
    table.rows.insert(row);
    table.values.push_back(
        static_cast<std::int16_t>(row % 9 == 0 ? kNoValue : static_cast<int>(dice() % 80) - 40));
  }
  const ConditionIndex index(table);
  const int bins = index.columns().at(0).bins();
  for (int low = 0; low < bins; ++low) {
    for (int high = low; high < bins; ++high) {
      const Conjunction tests = {{0, low, high, (low + high) % 2 == 0}};
      const Condition condition = index.conditions(tests)[0];
      EXPECT_EQ(index.passing(tests, table.rows), table.rows.where([&](std::size_t row) {
        return admits(condition, table.values[row]);
      }));
    }
  }
}

TEST(World, FindsTheNearestInACrowd) {
  Game game;
  game.classes.resize(2);
  std::mt19937 dice(1);
  const auto below = [&](int limit) { return static_cast<int>(dice() % limit); };
  std::vector<Entrant> entrants;
  entrants.reserve(300);
  for (int i = 0; i < 300; ++i)
    entrants.push_back({i % 2, {below(400), below(400), 1 + below(20), 1 + below(20)}});
  World world(game, {});
  world.restart(entrants);
  for (int index = 0; index < world.size(); ++index) {
    const Entity& subject = world.entity(index);
    int least = kFar;
    for (int other = 1; other < world.size(); other += 2) {
      if (other != index) least = std::min(least, gap_between(subject.box, entrants[other].box));
    }
    EXPECT_EQ(gap_between(subject.box, world.nearest(subject, 1)->box), least);
    EXPECT_EQ(world.gap_ahead(subject, 1), least);
  }
}

TEST(MotionHistory, ContinuesAnyPeriod) {
  for (const int period : {1, 2, 3, 7, 32}) {
    const auto velocity = [&](int step) { return step % period == 0 ? -3 : -1; };
    MotionHistory history;
    for (int step = 0; step < 200; ++step) {
      if (step >= 100) {
        ASSERT_EQ(history.rhythm(), velocity(step)) << period;
      }
      history.push(velocity(step));
    }
  }
}

TEST(Clock, FindsTheCountFromABeat) {
  std::vector<std::vector<int>> beats = {std::vector<int>(kClockPeriod)};
  beats[0][3] = beats[0][10] = 50;
  Clock clock(beats);
  for (int count = 20; count < 20 + 3 * kClockPeriod; ++count) {
    clock.tick();
    if (beats[0][count % kClockPeriod] > 0) clock.hear(0);
  }
  EXPECT_EQ(clock.count(), 19);
}

}  // namespace
}  // namespace ludovec::rules
