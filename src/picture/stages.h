// The steps that restore() chains, each a stream of frames that reads the one before it.
#pragma once

#include <memory>
#include <optional>

#include "ludovec/frames.h"

namespace ludovec::picture {

/// A stream that gives one frame for each frame of another.
class Stage : public FrameSource {
 public:
  explicit Stage(std::unique_ptr<FrameSource> source) : source_(std::move(source)) {}

  void rewind() override { source_->rewind(); }
  [[nodiscard]] int expected_frames() const override { return source_->expected_frames(); }
  [[nodiscard]] std::string name() const override { return source_->name(); }

 protected:
  std::optional<FrameView> read() { return source_->next(); }

 private:
  std::unique_ptr<FrameSource> source_;
};

/// The frames of `footage` from `first` up to, not including, `end`.
std::unique_ptr<FrameSource> frame_range(FrameSource& footage, int first, std::optional<int> end);

/// Lossy frames in flat colours. `noise` is 1 for ordinary video, and more for worse.
std::unique_ptr<FrameSource> flatten(std::unique_ptr<FrameSource> source, float noise);

}  // namespace ludovec::picture
