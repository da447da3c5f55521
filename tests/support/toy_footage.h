// Footage of a toy game whose every pixel is known, and ways to store and read it.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "footage/ffmpeg.h"
#include "ludovec/footage.h"

namespace ludovec::test {

/// Three sprites of different colours that cross a floor and a wall on black.
inline std::vector<Image> toy_frames(int count, int width = 160, int height = 210) {
  constexpr std::array kShape{0x3C, 0x7E, 0xDB, 0xFF, 0x5A, 0x81, 0x42};
  constexpr std::array kColours{rgb(200, 72, 72), rgb(92, 186, 92), rgb(236, 236, 236)};
  std::vector<Image> frames;
  for (int t = 0; t < count; ++t) {
    Image& frame = frames.emplace_back(width, height, rgb(0, 0, 0));
    fill(frame, {0, height * 7 / 8, width, height / 16}, rgb(142, 142, 142));
    fill(frame, {width / 3, height / 20, width / 3, 5}, rgb(84, 92, 214));
    for (int i = 0; i < 3; ++i) {
      const Point at{(t * (2 * i + 1) + 37 * i) % (width - 8),
                     height / 8 + i * height / 4 + t * (i + 1) % (height / 6)};
      for (int bit = 0; bit < 8 * std::ssize(kShape); ++bit) {
        if ((kShape[bit / 8] >> bit % 8 & 1) == 0) continue;
        fill(frame, {at.x + bit % 8, at.y + bit / 8, 1, 1}, kColours[i]);
      }
    }
  }
  return frames;
}

inline std::filesystem::path write_video(const std::filesystem::path& path,
                                         const std::vector<Image>& frames) {
  VideoWriter video(path, 20);
  for (const Image& frame : frames) video.add(frame);
  video.finish();
  return path;
}

/// Runs `ffmpeg -i from ARGUMENTS to`.
inline std::filesystem::path convert(const std::filesystem::path& from,
                                     std::vector<std::string> arguments,
                                     const std::filesystem::path& to) {
  arguments.insert(arguments.begin(), {"-y", "-i", from.string()});
  arguments.push_back(to.string());
  EXPECT_EQ(footage::finish_ffmpeg(*footage::start_ffmpeg(arguments), to.string()), std::nullopt);
  return to;
}

inline std::vector<Image> read_all(FrameSource& source) {
  std::vector<Image> frames;
  while (const std::optional<FrameView> frame = source.next()) frames.push_back(to_image(*frame));
  return frames;
}

inline std::vector<Image> read_all(const std::filesystem::path& path) {
  return read_all(*open_footage(path));
}

/// Frames in memory.
class ImageFrames : public FrameSource {
 public:
  explicit ImageFrames(const std::vector<Image>& images)
      : size_{images[0].width, images[0].height} {
    for (const Image& image : images) {
      std::uint8_t* out = frames_.emplace_back(3 * image.pixels.size()).data();
      for (const Colour* in = image.pixels.data(), *end = in + image.pixels.size(); in < end;
           ++in) {
        for (unsigned shift = 0; shift < 24; shift += 8) *out++ = *in >> shift;
      }
    }
  }

  std::optional<FrameView> next() override {
    if (next_ == frames_.size()) return std::nullopt;
    ++reads;
    return FrameView{frames_[next_++].data(), size_.x, size_.y};
  }
  void rewind() override { next_ = 0; }
  [[nodiscard]] int expected_frames() const override { return static_cast<int>(frames_.size()); }
  [[nodiscard]] std::string name() const override { return "toy"; }

  int reads = 0;

 private:
  Point size_;
  std::vector<std::vector<std::uint8_t>> frames_;
  std::size_t next_ = 0;
};

}  // namespace ludovec::test
