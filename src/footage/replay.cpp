#include "footage/replay.h"

#include <algorithm>
#include <cstring>
#include <vector>

namespace ludovec::footage {
namespace {

class Replay : public FrameSource {
 public:
  Replay(std::unique_ptr<FrameSource> source, std::size_t max_bytes)
      : source_(std::move(source)), room_(max_bytes) {}

  std::optional<FrameView> next() override {
    if (forgotten_) return source_->next();
    if (position_ < changes_.size()) return play();
    if (complete_) return std::nullopt;
    const std::optional<FrameView> frame = source_->next();
    complete_ = !frame;
    if (frame) record(*frame);
    return frame;
  }

  void rewind() override {
    if (forgotten_) source_->rewind();
    position_ = 0;
    std::ranges::fill(screen_, 0);
  }
  [[nodiscard]] int expected_frames() const override {
    return complete_ ? static_cast<int>(changes_.size()) : source_->expected_frames();
  }
  [[nodiscard]] std::string name() const override { return source_->name(); }

 private:
  static constexpr std::uint32_t kChunk = 32;

  struct Change {
    std::uint32_t offset;
    std::uint8_t bytes[kChunk];
  };

  FrameView play() {
    for (const Change& change : changes_[position_++]) {
      std::memcpy(&screen_[change.offset], change.bytes, kChunk);
    }
    return {screen_.data(), width_, height_};
  }

  void record(FrameView frame) {
    width_ = frame.width;
    height_ = frame.height;
    const std::uint32_t size = 3U * width_ * height_;
    screen_.resize(size + kChunk);
    scratch_.resize(size / kChunk + 1);
    std::uint8_t* const screen = screen_.data();
    Change* change = scratch_.data();
    const auto keep = [&](std::uint32_t offset, std::uint32_t count) {
      if (std::memcmp(screen + offset, frame.rgb + offset, count) == 0) return;
      std::memcpy(screen + offset, frame.rgb + offset, count);
      change->offset = offset;
      std::memcpy(change++->bytes, screen + offset, kChunk);
    };
    std::uint32_t offset = 0;
    for (; offset + kChunk <= size; offset += kChunk) keep(offset, kChunk);
    keep(offset, size - offset);

    changes_.emplace_back(scratch_.data(), change);
    ++position_;
    const std::size_t cost = sizeof(std::vector<Change>) + changes_.back().size() * sizeof(Change);
    forgotten_ = cost > room_;
    room_ -= cost;
    if (forgotten_) changes_ = decltype(changes_)();
  }

  std::unique_ptr<FrameSource> source_;
  std::size_t room_;
  std::vector<std::vector<Change>> changes_;  // For each frame that `source_` has given.
  std::vector<Change> scratch_;
  std::vector<std::uint8_t> screen_;  // The frame before `position_`.
  std::size_t position_ = 0;
  int width_ = 0;
  int height_ = 0;
  bool complete_ = false;
  bool forgotten_ = false;
};

}  // namespace

std::unique_ptr<FrameSource> with_replay(std::unique_ptr<FrameSource> source,
                                         std::size_t max_bytes) {
  return std::make_unique<Replay>(std::move(source), max_bytes);
}

}  // namespace ludovec::footage
