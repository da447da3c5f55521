#include <fmt/core.h>

#include <algorithm>

#include "ludovec/error.h"
#include "picture/stages.h"

namespace ludovec::picture {
namespace {

class FrameRange : public FrameSource {
 public:
  FrameRange(FrameSource& footage, int first, std::optional<int> end)
      : footage_(footage), first_(first), end_(end) {
    footage_.rewind();
  }

  std::optional<FrameView> next() override {
    while (position_ != end_) {
      const std::optional<FrameView> frame = footage_.next();
      if (!frame) break;
      if (position_++ >= first_) return frame;
    }
    if (position_ == 0) throw InputError(fmt::format("{}: holds no frames", name()));
    if (position_ <= first_) {
      throw InputError(
          fmt::format("{}: has {} frames, so there is no frame {}", name(), position_, first_));
    }
    return std::nullopt;
  }

  void rewind() override {
    footage_.rewind();
    position_ = 0;
  }
  [[nodiscard]] int expected_frames() const override {
    const int all = footage_.expected_frames();
    return std::max(std::min(all, end_.value_or(all)) - first_, 0);
  }
  [[nodiscard]] std::string name() const override { return footage_.name(); }

 private:
  FrameSource& footage_;
  int first_;
  std::optional<int> end_;
  int position_ = 0;
};

}  // namespace

std::unique_ptr<FrameSource> frame_range(FrameSource& footage, int first, std::optional<int> end) {
  if (first < 0 || (end && *end <= first)) {
    throw InputError(fmt::format("{}: the range {}:{} holds no frames", footage.name(), first,
                                 end ? std::to_string(*end) : ""));
  }
  return std::make_unique<FrameRange>(footage, first, end);
}

}  // namespace ludovec::picture
