#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "picture/labeller.h"
#include "picture/scenery.h"
#include "picture/stages.h"

namespace ludovec::picture {
namespace {

// Frames are restored a stretch at a time, each with its own backdrop, so that the palette and the
// backdrop follow the game from level to level.
constexpr std::size_t kStretchFrames = 128;
constexpr std::size_t kStretchPixels = std::size_t{24} << 20;
constexpr std::size_t kBackdropFrames = 15;
constexpr float kStillShare = 0.6F;       // Of frames, for a pixel to be backdrop.
constexpr std::size_t kTrialFrames = 24;  // The first colours are learned from so many.
constexpr int kMostRounds = 3;

using Frames = std::vector<const Planes*>;

Frames spread_over(const Frames& frames, std::size_t count) {
  Frames chosen(std::min(count, frames.size()));
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    chosen[i] = frames[(2 * i + 1) * frames.size() / (2 * chosen.size())];
  }
  return chosen;
}

Backdrop blank_backdrop(const Planes& like) {
  Backdrop blank{like, std::vector<Label>(like.luma.size(), kMargin)};
  for (int row = 1; row + 1 < like.rows; ++row) {
    std::fill_n(&blank.labels[4 * (row * like.columns + 1)], 4 * (like.columns - 2), kUnlabelled);
  }
  return blank;
}

class Flattened : public Stage {
 public:
  Flattened(std::unique_ptr<FrameSource> source, Noise noise)
      : Stage(std::move(source)), noise_(noise), palette_(noise), scenery_(noise) {}

  std::optional<FrameView> next() override {
    if (position_ == labels_.size() && !restore_stretch()) return std::nullopt;
    std::vector<Label>& labels = labels_[position_];
    scenery_.steady(planes_[position_++], size_, labels);
    // Each store of four bytes leaves one that the next overwrites.
    rgb_.resize(std::size_t{3} * size_.x * size_.y + 1);
    std::uint8_t* out = rgb_.data();
    const Colour* const shown = shown_.data();
    for (int y = 0; y < size_.y; ++y) {
      const Label* const row = &labels[planes_[0].pixel_at(0, y)];
      for (int x = 0, width = size_.x; x < width; ++x, out += 3) {
        std::memcpy(out, shown + row[2 * x - (x & 1)], sizeof(Colour));
      }
    }
    return FrameView{rgb_.data(), size_.x, size_.y};
  }

  // All that was learned is forgotten, so that every reading gives the same frames.
  void rewind() override {
    Stage::rewind();
    palette_ = Palette(noise_);
    scenery_ = Scenery(noise_);
    backdrop_ = {};
    shown_.clear();
    labels_.clear();
    position_ = 0;
  }

 private:
  Frames read_stretch() {
    planes_.resize(kStretchFrames);
    Frames frames;
    for (Planes& planes : planes_) {
      const std::optional<FrameView> frame = read();
      if (!frame) break;
      size_ = {frame->width, frame->height};
      planes.assign(*frame);
      frames.push_back(&planes);
      if (frames.size() * planes.luma.size() > kStretchPixels) break;
    }
    return frames;
  }

  bool restore_stretch() {
    const Frames frames = read_stretch();
    if (frames.empty()) return false;
    const Frames few = spread_over(frames, (std::min(kBackdropFrames, frames.size()) - 1) | 1U);
    const Planes median = median_of(few);
    const bool first = backdrop_.labels.empty();
    const Backdrop earlier = first ? blank_backdrop(median) : std::move(backdrop_);
    const std::vector<bool> moving = find_moving(few, median);

    const auto label_all = [&](const Frames& chosen) {
      std::vector<Patch> evidence;
      backdrop_ = {median, Labeller(palette_, earlier, noise_).label(median, evidence)};
      for (std::size_t p = 0; p < moving.size(); ++p) {
        if (moving[p]) backdrop_.labels[p] = kUnlabelled;
      }
      label_frames(chosen, evidence);
      palette_.refine(evidence);
      return evidence;
    };
    if (first) {
      std::vector<Patch> solid = label_all({});
      const float largest = std::ranges::max(solid, {}, &Patch::blocks).blocks;
      std::erase_if(solid,
                    [&](const Patch& p) { return p.blocks < std::min(kSolidBlocks, largest); });
      palette_.extend(std::move(solid));
      palette_.extend(label_all(spread_over(frames, kTrialFrames)));
    }
    for (int round = 1;; ++round) {
      std::vector<Patch> evidence = label_all(frames);
      if (round == kMostRounds || !palette_.extend(std::move(evidence))) break;
    }
    // A colour is shown as it was first seen, however its estimate moves later.
    while (shown_.size() < palette_.entries().size()) {
      shown_.push_back(to_colour(palette_.tone(shown_.size())));
    }
    position_ = 0;
    return true;
  }

  [[nodiscard]] std::vector<bool> find_moving(const Frames& frames, const Planes& median) const {
    std::vector<std::uint8_t> still(median.luma.size());
    const int tolerance = noise_.luma_tolerance();
    for (const Planes* frame : frames) {
      std::ranges::transform(still, frame->luma, still.begin(),
                             [&, usual = median.luma.data()](int count, int luma) mutable {
                               return count + (std::abs(luma - *usual++) <= tolerance ? 1 : 0);
                             });
    }
    std::vector<bool> moving(still.size());
    for (std::size_t p = 0; p < still.size(); ++p)
      moving[p] = still[p] < kStillShare * frames.size();
    return moving;
  }

  void label_frames(const Frames& frames, std::vector<Patch>& evidence) {
    labels_.resize(frames.size());
    std::vector<std::vector<Patch>> found(frames.size());
#pragma omp parallel
    {
      Labeller labeller(palette_, backdrop_, noise_);
#pragma omp for schedule(dynamic)
      for (std::size_t i = 0; i < frames.size(); ++i)
        labels_[i] = labeller.label(*frames[i], found[i]);
    }
    for (const std::vector<Patch>& patches : found) {
      evidence.insert(evidence.end(), patches.begin(), patches.end());
    }
  }

  Noise noise_;
  Palette palette_;
  Scenery scenery_;
  Backdrop backdrop_;
  std::vector<Colour> shown_;  // For each label.
  Point size_;
  std::vector<Planes> planes_;
  std::vector<std::vector<Label>> labels_;  // For each frame of the stretch.
  std::size_t position_ = 0;
  std::vector<std::uint8_t> rgb_;
};

}  // namespace

std::unique_ptr<FrameSource> flatten(std::unique_ptr<FrameSource> source, float noise) {
  return std::make_unique<Flattened>(std::move(source), Noise{noise});
}

}  // namespace ludovec::picture
