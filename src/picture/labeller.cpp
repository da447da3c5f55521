#include "picture/labeller.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace ludovec::picture {
namespace {

// Errors near moving sprites, in levels of 255, measured on H.264 4:2:0 at its default quality.
constexpr float kLumaNoise = 8;     // Of one pixel.
constexpr float kChromaNoise = 10;  // Of one block.
constexpr float kLumaBias = 3;      // What no amount of averaging removes.
constexpr float kChromaBias = 5.5F;
constexpr float kGroupTolerance = 15;  // Of luma, about the mean of a growing group.

// Prior odds in nats.
constexpr float kEnclosedOdds = 6;  // That a patch is noise in the colour all round it.
constexpr float kTouchingOdds = 2;  // That it continues a colour that it touches.
constexpr float kUsualOdds = 2;     // That it is what the backdrop has there.
constexpr float kSideOdds = 0.8F;   // That a pixel is like one neighbour.

// A block says less about one of its pixels while the colour of another is open.
constexpr float kOpenBlockWeight = 0.3F;

constexpr float kNoisePixels =
    48;  // Noise comes in small patches: at this size the odds are halved.

constexpr std::size_t kMostPatches = 4096;  // Of one frame's, the largest are evidence enough.

float square(float value) { return value * value; }

}  // namespace

std::vector<Label> Labeller::label(const Planes& frame, std::vector<Patch>& evidence) {
  frame_ = &frame;
  group_of_.resize(frame.luma.size(), -1);
  match_backdrop();
  find_groups();
  // Large groups go first, since a small one's chroma is known only once its neighbours' is.
  std::ranges::stable_sort(groups_, std::greater(), &Group::size);
  for (const Group group : groups_) {
    const Patch patch = choose_colour(group);
    if (patch.surprise < kUnexplained) paint(group, patch.label);
  }
  for (const Group group : groups_) {
    const Patch patch = choose_colour(group);
    paint(group, patch.label);
    if (evidence.size() < kMostPatches) evidence.push_back(patch);
  }
  if (!palette_.entries().empty()) {
    for (const int block : changed_) {
      for (int pixel = 4 * block; pixel < 4 * block + 4; ++pixel) reconsider(pixel);
    }
  }
  for (const int pixel : members_) group_of_[pixel] = -1;
  return std::move(labels_);
}

void Labeller::match_backdrop() {
  const Planes& frame = *frame_;
  const Planes& still = backdrop_.planes;
  labels_ = backdrop_.labels;
  Label* const labels = labels_.data();
  const std::uint8_t* const now = frame.luma.data();
  const std::uint8_t* const then = still.luma.data();
  const auto tolerance = static_cast<std::uint8_t>(noise_.luma_tolerance());
  for (std::size_t p = 0, end = labels_.size(); p < end; ++p) {
    const std::uint8_t change = std::max(now[p], then[p]) - std::min(now[p], then[p]);
    labels[p] = change > tolerance ? kUnlabelled : labels[p];
  }
  changed_.clear();
  const int limit = noise_.chroma_tolerance() * noise_.chroma_tolerance();
  for (int block = 0, end = frame.columns * frame.rows; block < end; ++block) {
    Label* const four = labels + 4 * block;
    // Where luma has changed, that accounts for the change of chroma too.
    if (std::max({four[0], four[1], four[2], four[3]}) != kUnlabelled) {
      const int blue = frame.blue[block] - still.blue[block];
      const int red = frame.red[block] - still.red[block];
      if (blue * blue + red * red <= limit) continue;
      std::fill_n(four, 4, kUnlabelled);
    }
    changed_.push_back(block);
  }
}

bool Labeller::is_flat(int block) const {
  const std::uint8_t* const four = &frame_->luma[4 * block];
  const auto [low, high] = std::minmax({four[0], four[1], four[2], four[3]});
  return high - low <= noise_.luma_tolerance();
}

void Labeller::find_groups() {
  members_.clear();
  groups_.clear();
  // Flat blocks seed first: theirs is the only chroma that is not a mixture.
  for (const bool flat : {true, false}) {
    for (const int block : changed_) {
      if (is_flat(block) != flat) continue;
      for (int pixel = 4 * block; pixel < 4 * block + 4; ++pixel) {
        if (labels_[pixel] == kUnlabelled && group_of_[pixel] < 0) grow_group(pixel);
      }
    }
  }
}

void Labeller::grow_group(int seed) {
  const Planes& frame = *frame_;
  const int first = static_cast<int>(members_.size());
  const float luma_limit = kGroupTolerance * noise_.scale;
  const float chroma_limit = square(1.5F * noise_.chroma_tolerance());
  float size = 0;
  float luma_sum = 0;
  float flat_size = 0;
  Chroma flat_sum;
  const auto offer = [&](int pixel) {
    if (labels_[pixel] != kUnlabelled || group_of_[pixel] >= 0) return;
    if (std::abs(frame.luma[pixel] * size - luma_sum) > luma_limit * size) return;
    if (is_flat(pixel / 4)) {
      const Chroma chroma = frame.chroma(pixel / 4);
      if ((chroma * flat_size - flat_sum).squared() > chroma_limit * square(flat_size)) return;
      flat_size += 1;
      flat_sum += chroma;
    }
    size += 1;
    luma_sum += frame.luma[pixel];
    group_of_[pixel] = first;
    members_.push_back(pixel);
  };
  offer(seed);
  for (std::size_t next = first; next < members_.size(); ++next) {
    for (const int neighbour : frame.neighbours(members_[next])) offer(neighbour);
  }
  groups_.push_back({first, static_cast<int>(members_.size()) - first});
}

Patch Labeller::measure(Group group) const {
  Patch patch;
  patch.pixels = group.size;
  for (const int pixel : std::span(members_).subspan(group.first, group.size)) {
    patch.tone.luma += frame_->luma[pixel];
    // A block's chroma is the mean of its pixels': take out the share of the others.
    const Chroma mean = frame_->chroma(pixel / 4);
    Chroma ours = mean * 4;
    float weight = 1.F / 16;
    for (int mate = pixel & ~3; mate <= (pixel | 3); ++mate) {
      if (group_of_[mate] == group.first) continue;
      const bool open = labels_[mate] == kUnlabelled;
      ours = ours - (open ? mean : palette_.tone(labels_[mate]).chroma);
      if (open) weight = kOpenBlockWeight / 16;
    }
    const int* const four = &group_of_[pixel & ~3];
    patch.tone.chroma += ours * weight;
    patch.blocks += weight * std::count(four, four + 4, group.first);
  }
  patch.tone = {patch.tone.luma / group.size, patch.tone.chroma * (1 / patch.blocks)};
  patch.luma_precision =
      1 / (square(kLumaNoise * noise_.scale) / group.size + square(kLumaBias * noise_.scale));
  patch.chroma_precision =
      1 / (square(kChromaNoise * noise_.scale) / patch.blocks + square(kChromaBias * noise_.scale));
  return patch;
}

Patch Labeller::choose_colour(Group group) {
  Patch patch = measure(group);
  const std::vector<Palette::Entry>& colours = palette_.entries();
  contacts_.assign(colours.size(), 0);
  int sides = 1;
  for (const int pixel : std::span(members_).subspan(group.first, group.size)) {
    for (const int side :
         {Planes::left(pixel), Planes::right(pixel), frame_->above(pixel), frame_->below(pixel)}) {
      if (group_of_[side] == group.first) continue;
      ++sides;
      if (labels_[side] < kUnlabelled) ++contacts_[labels_[side]];
    }
  }
  const auto most = std::ranges::max_element(contacts_);
  const bool touches = most != contacts_.end() && *most > 0;
  patch.surround = touches ? colours[most - contacts_.begin()].tone : patch.tone;

  const Label usual = backdrop_.labels[members_[group.first + group.size / 2]];
  const float small = kNoisePixels / (kNoisePixels + group.size);
  float least = patch.surprise = std::numeric_limits<float>::max();
  for (std::size_t label = 0; label < colours.size(); ++label) {
    const int contacts = contacts_[label];
    const float odds = contacts > 0 ? kTouchingOdds + small * kEnclosedOdds * contacts / sides
                                    : -colours[label].rarity;
    const float misfit =
        patch.misfit(colours[label].tone) - (label == usual ? small * kUsualOdds : 0);
    patch.surprise = std::min(patch.surprise, misfit - std::max(odds, 0.F));
    if (misfit - odds < least) {
      least = misfit - odds;
      patch.label = label;
    }
  }
  return patch;
}

void Labeller::paint(Group group, Label label) {
  for (const int pixel : std::span(members_).subspan(group.first, group.size)) {
    labels_[pixel] = label;
  }
}

void Labeller::reconsider(int pixel) {
  const Label own = labels_[pixel];
  std::array<Label, 8> around{};
  std::ranges::transform(frame_->neighbours(pixel), around.begin(),
                         [&](int neighbour) { return labels_[neighbour]; });
  if (std::ranges::count(around, own) == std::ssize(around)) return;

  Chroma left_over = frame_->chroma(pixel / 4) * 4;
  for (const int mate : {1, 2, 3})
    left_over = left_over - palette_.tone(labels_[pixel ^ mate]).chroma;
  const float luma_weight = 0.5F / square(kLumaNoise * noise_.scale);
  const float chroma_weight = 0.5F / square(4 * kChromaNoise * noise_.scale);
  const auto cost = [&](Label label) {
    const Tone tone = palette_.tone(label);
    const auto alike =
        std::ranges::count(around, label) + std::count(&around[0], &around[4], label);
    return luma_weight * square(frame_->luma[pixel] - tone.luma) +
           chroma_weight * (left_over - tone.chroma).squared() - kSideOdds / 2 * alike;
  };
  float least = cost(own);
  Label tried = own;
  for (const Label label : around) {
    if (label == own || label == tried || label == kMargin) continue;
    tried = label;
    if (const float other = cost(label); other < least) {
      least = other;
      labels_[pixel] = label;
    }
  }
}

}  // namespace ludovec::picture
