// Toy footage whose truth is known, and ways to ask about the tracks found in it.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <set>
#include <string_view>
#include <vector>

#include "ludovec/tracking.h"

namespace ludovec::toy {

inline constexpr int kWidth = 160;
inline constexpr int kHeight = 120;
inline constexpr Colour kNight = rgb(0, 0, 40);
inline constexpr Colour kRed = rgb(220, 40, 40);
inline constexpr Colour kGreen = rgb(40, 220, 40);
inline constexpr Colour kYellow = rgb(230, 230, 40);
inline constexpr Colour kWhite = rgb(240, 240, 240);

/// A sprite from rows of text: '#' is `main`, 'o' is `second`, anything else is clear.
inline Image art(std::initializer_list<std::string_view> rows, Colour main,
                 Colour second = kWhite) {
  Image image(static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size()));
  auto pixel = image.pixels.begin();
  for (const std::string_view row : rows) {
    for (const char c : row) *pixel++ = c == '#' ? main : (c == 'o' ? second : 0);
  }
  return image;
}

inline Image ship(Colour colour = kGreen) {
  return art({"...#...", "..###..", ".#####.", "#######", "##.#.##"}, colour);
}

inline Image crab(Colour colour = kRed) {
  return art({"#......#", ".######.", "##o##o##", "########", ".#....#.", "#......#"}, colour);
}

/// To and fro between 0 and `span`, a pixel a step.
inline int pace(int step, int span) { return span - std::abs(step % (2 * span) - span); }

class Film {
 public:
  /// `paint` draws frame t on an empty screen.
  Film(int frames, const std::function<void(Image&, int)>& paint) : frames_(frames) {
    bytes_.resize(std::size_t{3} * kWidth * kHeight * frames);
    std::uint8_t* byte = bytes_.data();
    for (int t = 0; t < frames; ++t) {
      Image screen(kWidth, kHeight, kNight);
      paint(screen, t);
      for (const Colour colour : screen.pixels) {
        for (unsigned shift = 0; shift < 24; shift += 8) *byte++ = colour >> shift & 0xFFU;
      }
    }
  }

  [[nodiscard]] Tracks tracked(const Inputs& inputs = {}, TrackOptions options = {}) const {
    options.crop = Box{0, 0, kWidth, kHeight};
    options.size = Point{kWidth, kHeight};
    MemoryFrames footage({bytes_.data(), kWidth, kHeight}, frames_);
    return track(footage, inputs, options);
  }

 private:
  int frames_;
  std::vector<std::uint8_t> bytes_;
};

/// The row whose corner is `at`. Fails the test if there is none.
inline Sighting row_at(const Tracks& tracks, int frame, Point at) {
  for (const Sighting& row : tracks.at(frame)) {
    if (row.x == at.x && row.y == at.y) return row;
  }
  ADD_FAILURE() << "nothing at " << at.x << "," << at.y << " in frame " << frame;
  return {};
}

/// The ids found exactly along `path` in the frames from `first` up to `end`.
inline std::set<int> ids_along(const Tracks& tracks, int first, int end,
                               const std::function<Point(int)>& path) {
  std::set<int> ids;
  for (int t = first; t < end && !ids.contains(Sighting::kNoId); ++t) {
    ids.insert(row_at(tracks, t, path(t)).id);
  }
  return ids;
}

inline const EntityClass& class_at(const Tracks& tracks, int frame, Point at) {
  return tracks.classes.at(row_at(tracks, frame, at).cls);
}

}  // namespace ludovec::toy
