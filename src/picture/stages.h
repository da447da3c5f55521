// The steps that restore() chains. Each is a stream of frames that reads the one before it.
#pragma once

#include <memory>
#include <optional>

#include "ludovec/frames.h"

namespace ludovec::picture {

/// A stream that gives one frame for each frame of another.
class Stage : public FrameSource {
 public:
  explicit Stage(std::unique_ptr<FrameSource> source) : source_(std::move(source)) {}

  std::optional<FrameView> next() override {
    const std::optional<FrameView> frame = source_->next();
    return frame ? std::optional(apply(*frame)) : std::nullopt;
  }
  void rewind() override { source_->rewind(); }
  [[nodiscard]] int expected_frames() const override { return source_->expected_frames(); }
  [[nodiscard]] std::string name() const override { return source_->name(); }

 private:
  /// The result stays valid until the next call.
  virtual FrameView apply(FrameView frame) = 0;

  std::unique_ptr<FrameSource> source_;
};

/// The frames of `footage` from `first` up to, not including, `end`.
std::unique_ptr<FrameSource> frame_range(FrameSource& footage, int first, std::optional<int> end);

}  // namespace ludovec::picture
