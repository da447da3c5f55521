// A stream of frames, from a file or from memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ludovec/image.h"

namespace ludovec {

/// Where and when, in some footage, the game is.
struct Framing {
  /// The part of the footage that holds the game. Found from the footage if not given.
  std::optional<Box> crop;
  /// The game's own width and height in pixels. Found from the footage if not given.
  std::optional<Point> size;
  /// Only frames from `first_frame` up to, not including, `end_frame`; renumbered from 0.
  int first_frame = 0;
  std::optional<int> end_frame;
};

/// Frames of one size, in order. It can be read more than once, so no reader need keep pixels.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  /// The next frame, valid until the next call; nothing at the end.
  virtual std::optional<FrameView> next() = 0;

  /// Starts again from the first frame.
  virtual void rewind() = 0;

  /// The number of frames if it is known without reading them, or else a guess or 0.
  [[nodiscard]] virtual int expected_frames() const = 0;

  /// What to call the footage in a message.
  [[nodiscard]] virtual std::string name() const = 0;
};

/// Frames that lie one after another in the caller's memory. Nothing is copied.
class MemoryFrames : public FrameSource {
 public:
  MemoryFrames(FrameView first, int count) : first_(first), count_(count) {}

  std::optional<FrameView> next() override {
    if (next_ == count_) return std::nullopt;
    const std::int64_t offset = std::int64_t{3} * first_.width * first_.height * next_++;
    return FrameView{first_.rgb + offset, first_.width, first_.height};
  }
  void rewind() override { next_ = 0; }
  [[nodiscard]] int expected_frames() const override { return count_; }
  [[nodiscard]] std::string name() const override { return "frames"; }

 private:
  FrameView first_;
  int count_;
  int next_ = 0;
};

}  // namespace ludovec
