// Whatever the fuzzer has found is kept among its seeds, and runs here at every change.
#include <gtest/gtest.h>

#include <filesystem>

#include "fuzz/targets.h"
#include "io/files.h"
#include "ludovec/limits.h"

namespace ludovec::fuzz {
namespace {

TEST(FuzzSeeds, AreUsedOrRefused) {
  namespace fs = std::filesystem;
  int count = 0;
  for (const fs::path& folder : fs::directory_iterator(LUDOVEC_SOURCE_DIR "/tests/fuzz/seeds")) {
    const Target target = find_target(folder.filename().string());
    ASSERT_NE(target, nullptr) << folder;
    for (const fs::path& seed : fs::directory_iterator(folder)) {
      EXPECT_NO_THROW(target(io::read_file(seed, limits::kModelBytes))) << seed;
      ++count;
    }
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace ludovec::fuzz
