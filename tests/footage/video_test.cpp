#include "io/files.h"
#include "support/scratch.h"
#include "support/toy_footage.h"

namespace ludovec::test {
namespace {

class Video : public testing::Test {
 protected:
  static std::string bytes_of(const std::filesystem::path& path) {
    return io::read_file(path, 1 << 24);
  }
  static auto reading(const std::filesystem::path& path) {
    return [path] { read_all(path); };
  }

  Scratch scratch;
  std::vector<Image> frames = toy_frames(30, 64, 48);
  std::filesystem::path clip = write_video(scratch / "clip.mkv", frames);
};

TEST_F(Video, MkvAndGifAreLossless) {
  const auto footage = open_footage(clip);
  EXPECT_EQ(footage->expected_frames(), 30);
  EXPECT_TRUE(read_all(*footage) == frames);
  EXPECT_FALSE(footage->next());
  EXPECT_TRUE(read_all(write_video(scratch / "clip.GIF", frames)) == frames);
}

TEST_F(Video, Mp4TakesOddSizes) {
  EXPECT_EQ(read_all(write_video(scratch / "odd.mp4", toy_frames(5, 63, 47))).size(), 5);
}

TEST_F(Video, ReadsOneFrameUnderAnAwkwardName) {
  frames.resize(1);
  EXPECT_TRUE(read_all(write_video(scratch / "-é: 100%d done.mkv", frames)) == frames);
}

TEST_F(Video, GivesEachFrameOnceAtAVariableRate) {
  // Long pauses, and frames that share a timestamp.
  const auto uneven = convert(
      clip,
      {"-vf", "setpts=floor(N/2)*floor(N/2)/TB/10", "-fps_mode", "passthrough", "-c:v", "ffv1"},
      scratch / "uneven.mkv");
  EXPECT_TRUE(read_all(uneven) == frames);
}

TEST_F(Video, IgnoresALongerAudioTrack) {
  const auto loud = convert(clip,
                            {"-f", "lavfi", "-i", "sine=d=3", "-map", "1", "-map", "0", "-c:v",
                             "copy", "-c:a", "pcm_s16le"},
                            scratch / "loud.mkv");
  EXPECT_TRUE(read_all(loud) == frames);
  EXPECT_THAT(reading(convert(loud, {"-vn", "-c", "copy"}, scratch / "sound.mka")),
              refuses("holds no video"));
}

TEST_F(Video, ScalesFramesOfAnotherSizeToTheFirst) {
  std::string stream;
  for (const char* scale : {"scale=64:48", "scale=128:96:flags=neighbor"}) {
    stream += bytes_of(
        convert(clip, {"-vf", scale, "-c:v", "libx264rgb", "-qp", "0"}, scratch / "part.h264"));
  }
  const std::vector<Image> read = read_all(scratch.write("both.h264", stream));
  ASSERT_EQ(read.size(), 60);
  EXPECT_TRUE(std::equal(frames.begin(), frames.end(), read.begin() + 30));
}

TEST_F(Video, RefusesCutOffFiles) {
  for (const auto& whole :
       {clip, convert(clip, {}, scratch / "a.gif"), convert(clip, {}, scratch / "a.mp4"),
        convert(clip, {"-c:v", "ffv1"}, scratch / "a.avi"),
        convert(clip, {"-movflags", "faststart"}, scratch / "b.mp4")}) {
    const std::string bytes = bytes_of(whole);
    const auto cut =
        scratch.write("cut-" + whole.filename().string(), bytes.substr(0, bytes.size() * 3 / 4));
    EXPECT_THAT(reading(cut), refuses("cut off")) << cut;
  }
}

TEST_F(Video, RefusesWhatIsNoVideo) {
  EXPECT_THAT(reading(scratch / "missing.mp4"), refuses("missing.mp4"));
  EXPECT_THAT(reading(scratch.write("empty.mp4", "")), refuses("empty"));
  EXPECT_THAT(reading(scratch.write("notes.nfo", std::string(4000, 'a'))), refuses("not a video"));
}

TEST_F(Video, DoesNotFollowListsOfOtherFiles) {
  convert(clip, {"-c", "copy"}, scratch / "part.ts");
  EXPECT_THAT(reading(scratch.write("list.mkv", "ffconcat version 1.0\nfile clip.mkv\n")),
              refuses("not a video"));
  EXPECT_THAT(reading(scratch.write(
                  "list.m3u8",
                  "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:1.5,\npart.ts\n#EXT-X-ENDLIST\n")),
              refuses("not a video"));
}

TEST_F(Video, RefusesFramesPastTheLimit) {
  EXPECT_THAT(reading(write_video(scratch / "wide.mkv", {Image(4100, 2)})), refuses("4100x2"));
}

TEST_F(Video, AnUnfinishedWriterLeavesTheEarlierFile) {
  const std::string before = bytes_of(clip);
  {
    VideoWriter video(clip, 20);
    video.add(frames[0]);
    EXPECT_THAT([&] { video.add(Image(8, 8)); }, refuses("8x8"));
  }
  EXPECT_THAT([&] { VideoWriter(scratch / "a.txt", 20); }, refuses(".mp4, .gif or .mkv"));
  EXPECT_THAT([&] { VideoWriter(scratch / "a.mp4", 20).finish(); }, refuses("no frames"));
  EXPECT_EQ(bytes_of(clip), before);
  EXPECT_EQ(scratch.file_count(), 1);
}

}  // namespace
}  // namespace ludovec::test
