#include "footage/replay.h"

#include "support/toy_footage.h"

namespace ludovec::test {
namespace {

// Reads a little, then all, then all again. Returns how often the source was asked for a frame.
int reads_with_room_for(std::size_t bytes) {
  const std::vector<Image> frames = toy_frames(20, 61, 47);
  auto source = std::make_unique<ImageFrames>(frames);
  const int& reads = source->reads;
  const auto replay = footage::with_replay(std::move(source), bytes);
  for (int i = 0; i < 3; ++i) replay->next();
  for (int pass = 0; pass < 2; ++pass) {
    replay->rewind();
    EXPECT_TRUE(read_all(*replay) == frames);
  }
  return reads;
}

TEST(Replay, ReadsItsSourceOnce) { EXPECT_EQ(reads_with_room_for(1 << 20), 20); }

TEST(Replay, FallsBackOnItsSourceWhenFull) {
  EXPECT_EQ(reads_with_room_for(0), 43);
  EXPECT_EQ(reads_with_room_for(10'000), 40);
}

}  // namespace
}  // namespace ludovec::test
