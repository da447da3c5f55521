#include "vae/team.h"

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "support/threads.h"

namespace ludovec::vae {
namespace {

TEST(Team, DoesEachTaskOnceWithMoreThreadsThanCores) {
  const test::ThreadCount threads(7);
  Team team(7);
  for (std::size_t round = 0; round < 600; ++round) {
    std::vector<int> calls(round % 150);
    team.run(calls.size(), [&](std::size_t i) { ++calls[i]; });
    ASSERT_EQ(calls, std::vector<int>(calls.size(), 1));
  }
}

TEST(Team, PassesOnTheFirstTasksExceptionAndCarriesOn) {
  const test::ThreadCount threads(3);
  Team team(3);
  const auto fail_from_ten = [](std::size_t i) {
    if (i >= 10) throw std::runtime_error(std::to_string(i));
  };
  EXPECT_THAT([&] { team.run(200, fail_from_ten); },
              testing::ThrowsMessage<std::runtime_error>("10"));
  EXPECT_NO_THROW(team.run(10, fail_from_ten));
}

}  // namespace
}  // namespace ludovec::vae
