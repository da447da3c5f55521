#include "picture/restore.h"

#include <cmath>
#include <map>
#include <random>
#include <set>

#include "picture/stages.h"
#include "support/scratch.h"
#include "support/toy_footage.h"

namespace ludovec::test {
namespace {

std::vector<Image> restored(const std::vector<Image>& frames, const Framing& options = {}) {
  ImageFrames source(frames);
  return read_all(*picture::restore(source, options));
}

// Scaled to the size of `place`, on a canvas of one colour.
std::vector<Image> mounted(std::vector<Image> frames, Box place, Point canvas = {},
                           Colour colour = 0) {
  for (Image& frame : frames) {
    Image mount(std::max(canvas.x, place.w), std::max(canvas.y, place.h), colour);
    draw(mount, resize(frame, place.w, place.h), {place.x, place.y});
    frame = std::move(mount);
  }
  return frames;
}

Framing with(std::optional<Box> crop, std::optional<Point> size) {
  Framing options;
  options.crop = crop;
  options.size = size;
  return options;
}

TEST(Restore, PassesCleanFramesUncopied) {
  for (const Point size : {Point{160, 210}, Point{200, 230}, Point{400, 300}, Point{1, 1}}) {
    ImageFrames source(size.x > 1 ? toy_frames(12, size.x, size.y) : std::vector{Image(1, 1)});
    const std::uint8_t* const first = source.next()->rgb;
    EXPECT_EQ(picture::restore(source, {})->next()->rgb, first) << size.x;
  }
}

TEST(Restore, KeepsARangeOfFrames) {
  const std::vector<Image> frames = toy_frames(10, 64, 48);
  Framing options;
  options.first_frame = 3;
  options.end_frame = 5;
  EXPECT_TRUE(restored(frames, options) == (std::vector{frames[3], frames[4]}));
  options.end_frame = 99;
  EXPECT_EQ(restored(frames, options).size(), 7);
  options.first_frame = 10;
  EXPECT_THAT([&] { restored(frames, options); }, refuses("has 10 frames"));
  options.end_frame = 10;
  EXPECT_THAT([&] { restored(frames, options); }, refuses("holds no frames"));
}

TEST(Restore, UndoesNearestScalingByAnyFactors) {
  const std::vector<Image> frames = toy_frames(16);
  for (const Point size : {Point{320, 420}, Point{320, 210}, Point{275, 301}, Point{160, 280}}) {
    EXPECT_TRUE(restored(mounted(frames, {0, 0, size.x, size.y})) == frames)
        << size.x << 'x' << size.y;
  }
  const std::vector<Image> unusual = toy_frames(16, 111, 93);
  EXPECT_TRUE(restored(mounted(unusual, {0, 0, 400, 260})) == unusual);
}

TEST(Restore, TakesOffBordersButNotTheGamesOwnMargins) {
  const std::vector<Image> frames = toy_frames(16);
  const Colour white = rgb(255, 255, 255);
  EXPECT_TRUE(restored(mounted(frames, {41, 13, 282, 370}, {340, 410}, white)) == frames);
  EXPECT_TRUE(restored(mounted(frames, {60, 0, 280, 360}, {400, 360}, rgb(0, 0, 0))) == frames);
  EXPECT_TRUE(restored(mounted(frames, {13, 7, 160, 210}, {200, 240}, white)) == frames);
}

TEST(Restore, ObeysCropAndSize) {
  const std::vector<Image> frames = toy_frames(4, 64, 48);
  const std::vector<Image> stored = mounted(frames, {5, 7, 128, 144}, {150, 160});
  EXPECT_TRUE(restored(stored, with(Box{5, 7, 128, 144}, Point{64, 48})) == frames);
  EXPECT_TRUE(restored(mounted(frames, {0, 0, 128, 96}), with({}, Point{64, 48})) == frames);
  EXPECT_TRUE(restored(mounted(frames, {5, 7, 64, 48}, {99, 99}), with(Box{5, 7, 64, 48}, {})) ==
              frames);
  EXPECT_THAT([&] { restored(stored, with(Box{100, 0, 51, 9}, {})); }, refuses("150x160"));
  EXPECT_THAT([&] { restored(stored, with({}, Point{151, 9})); }, refuses("151x9"));
}

TEST(Restore, RefusesWhatIsNotPixelArt) {
  std::mt19937 random(1);
  Image noise(96, 96);
  Image shaded(96, 96);
  for (int p = 0; p < 96 * 96; ++p) {
    noise.pixels[p] = random() | rgb(0, 0, 0);
    const auto grey =
        static_cast<unsigned>(128 + 99 * std::sin(p % 96 * 0.1) * std::cos(p * 0.001));
    shaded.pixels[p] = rgb(grey, grey, grey);
  }
  EXPECT_THAT([&] { restored({noise}); }, refuses("pixel art"));
  EXPECT_THAT([&] { restored({shaded}); }, refuses("pixel art"));
}

// Stores the toy game through ffmpeg, restores it, and compares it with the original.
class Lossy : public testing::Test {
 protected:
  void expect_restored(const std::vector<std::string>& encoding, const char* name,
                       double most_wrong) {
    const auto footage =
        open_footage(convert(write_video(scratch / "clip.mkv", frames), encoding, scratch / name));
    const std::vector<Image> result = read_all(*picture::restore(*footage, {}));
    ASSERT_EQ(result.size(), frames.size());
    ASSERT_EQ(result[0].width, frames[0].width);
    ASSERT_EQ(result[0].height, frames[0].height);

    // Each true colour should have become one colour of its own.
    std::map<Colour, std::map<Colour, int>> became;
    for (std::size_t t = 0; t < frames.size(); t += 7) {
      for (std::size_t p = 0; p < frames[t].pixels.size(); ++p)
        ++became[frames[t].pixels[p]][result[t].pixels[p]];
    }
    std::set<Colour> distinct;
    for (const auto& [colour, counts] : became) {
      const auto [usual, count] =
          *std::ranges::max_element(counts, {}, [](auto entry) { return entry.second; });
      int all = 0;
      for (const auto& entry : counts) all += entry.second;
      EXPECT_LE(all - count, most_wrong * all) << std::hex << colour;
      distinct.insert(usual);
    }
    EXPECT_EQ(distinct.size(), became.size());
  }

  Scratch scratch;
  std::vector<Image> frames = toy_frames(40);
};

TEST_F(Lossy, H264ComesBackInFlatColours) {
  expect_restored({"-pix_fmt", "yuv420p"}, "a.mp4", 0.03);
}

TEST_F(Lossy, SmoothScalingIsUndone) {
  expect_restored({"-vf", "scale=400:460:flags=bicubic", "-pix_fmt", "yuv420p", "-preset", "fast"},
                  "a.mp4", 0.03);
  expect_restored({"-vf", "scale=350:460:flags=bilinear", "-c:v", "ffv1"}, "a.mkv", 0.03);
}

TEST_F(Lossy, DitheringIsRemoved) {
  frames = toy_frames(40, 101, 75);
  for (Image& frame : frames) std::ranges::replace(frame.pixels, rgb(0, 0, 0), rgb(20, 24, 110));
  expect_restored({}, "a.gif", 0.1);
}

TEST_F(Lossy, ColoursOfALaterLevelAreLearned) {
  frames = toy_frames(200, 64, 80);
  for (Image& frame : std::span(frames).subspan(150)) {
    std::ranges::replace(frame.pixels, rgb(92, 186, 92), rgb(220, 100, 230));
  }
  expect_restored({"-pix_fmt", "yuv420p"}, "a.mp4", 0.05);
}

TEST_F(Lossy, ScrollingSceneryStaysTheSame) {
  constexpr int kSpeed = 3;
  std::mt19937 random(1);
  Image world(200, 64);
  for (int tile = 0; tile < 40 * 13; ++tile) {
    const unsigned shade = 30 + 45 * (random() % 5);
    fill(world, {tile % 40 * 5, tile / 40 * 5, 5, 5}, rgb(shade, shade, shade));
  }
  frames.assign(24, Image(96, 64));
  for (int t = 0; t < std::ssize(frames); ++t) draw(frames[t], world, {-kSpeed * t, 0});
  const auto footage =
      open_footage(convert(write_video(scratch / "a.mkv", frames),
                           {"-pix_fmt", "yuv420p", "-crf", "28"}, scratch / "a.mp4"));
  const std::vector<Image> result = read_all(*picture::restore(*footage, {}));
  int changed = 0;
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 80; ++x)
      changed += result[21].at(x, y) != result[20].at(x + kSpeed, y) ? 1 : 0;
  }
  EXPECT_LT(changed, 64 * 80 / 100);
}

TEST_F(Lossy, EveryReadingIsTheSame) {
  const auto footage = open_footage(write_video(scratch / "a.mp4", toy_frames(140, 64, 80)));
  const auto flat = picture::flatten(picture::frame_range(*footage, 0, {}), 1);
  const std::vector<Image> first = read_all(*flat);
  flat->rewind();
  EXPECT_TRUE(read_all(*flat) == first);
}

}  // namespace
}  // namespace ludovec::test
