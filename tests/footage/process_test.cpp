#include "io/process.h"

#include <array>
#include <csignal>
#include <future>

#include "support/scratch.h"

namespace ludovec::io {
namespace {

std::string output_of(Process& process) {
  std::array<std::uint8_t, 256> bytes{};
  return {bytes.begin(), bytes.begin() + process.read(bytes)};
}

TEST(Process, PassesArgumentsAsTheyAre) {
  Process process({"printf", "%s|", "a b", "$HOME;*"});
  EXPECT_EQ(output_of(process), "a b|$HOME;*|");
  EXPECT_EQ(process.wait(), 0);
}

TEST(Process, GivesStatusSignalAndLog) {
  Process failing({"sh", "-c", "echo oops >&2; exit 3"});
  EXPECT_EQ(failing.wait(), 3);
  EXPECT_EQ(failing.log(), "oops\n");
  EXPECT_EQ(Process({"sh", "-c", "kill -9 $$"}).wait(), -SIGKILL);
}

TEST(Process, NamesAMissingProgram) {
  EXPECT_THAT([] { Process({"/no/such/program"}); },
              testing::ThrowsMessage<SystemError>(testing::HasSubstr("/no/such/program")));
}

TEST(Process, SurvivesAChildThatStopsReading) {
  Process process({"true"});
  EXPECT_FALSE(process.write(std::vector<std::uint8_t>(1 << 23)));
}

TEST(Process, OutlivesTheThreadThatStartedIt) {
  const auto start = [] { return std::make_unique<Process>(std::vector<std::string>{"cat"}); };
  const std::unique_ptr<Process> process = std::async(std::launch::async, start).get();
  const std::array<std::uint8_t, 2> sent{4, 2};
  std::array<std::uint8_t, 2> received{};
  ASSERT_TRUE(process->write(sent));
  process->read(received);
  EXPECT_EQ(received, sent);
  EXPECT_EQ(process->wait(), 0);
}

TEST(Process, EndsItsChild) {
  pid_t pid = 0;
  {
    Process process({"sh", "-c", "echo $$; exec sleep 100 >&-"});
    pid = std::stoi(output_of(process));
  }
  EXPECT_EQ(kill(pid, 0), -1);
}

}  // namespace
}  // namespace ludovec::io
