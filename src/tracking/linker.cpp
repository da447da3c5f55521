#include "tracking/linker.h"

#include <cmath>
#include <utility>

namespace ludovec::tracking {
namespace {

constexpr float kReferenceSide = 210;  // Distances below are for a screen of this size.
constexpr float kReach = 24;           // A link that costs more is not made.
constexpr float kFaintReach = 10;
constexpr float kLargeSide = 16;        // A larger sprite shifts further as it turns round.
constexpr int kHiddenFrames = 10;       // How long a moving entity may go unseen,
constexpr int kHiddenStillFrames = 48;  // and one that has been standing.
constexpr int kStandingFrames = 6;
constexpr std::size_t kPlaceSlots = 8192;
constexpr std::size_t kOptionsPerHead = 6;
constexpr float kShotStrictness = 3;
constexpr int kRayGap = 2;  // Frames.
constexpr int kRootedFrames = 16;
constexpr float kOtherThing = 7;  // A look that is this unlike is no mere pose.
constexpr float kLeapAgain = 1.2F;
constexpr float kGainUnit = 16;

std::size_t slot_of(const Observation& seen) {
  return mix(seen.look, Point{seen.box.x, seen.box.y}) % kPlaceSlots;
}

}  // namespace

Linker::Linker(Point screen, Unlikeness unlikeness)
    : scale_(std::max(1.0F, static_cast<float>(std::max(screen.x, screen.y)) / kReferenceSide)),
      unlikeness_(std::move(unlikeness)),
      by_place_(kPlaceSlots) {}

void Linker::link(int frame, std::span<const Observation> seen, Point camera) {
  frame_ = frame;
  camera_ = camera;
  std::erase_if(heads_, [&](const Head& head) {
    const bool standing = head.stood >= kStandingFrames;
    const int patience =
        standing ? kHiddenStillFrames : std::min(kHiddenFrames, 4 * head.sightings);
    return frame - head.frame > patience;
  });
  for (const Observation& one : seen) {
    if (one.look >= std::ssize(habits_)) habits_.resize(one.look + 1);
  }
  link_unmoved(seen);
  link_moved(seen);
  for (const int i : unclaimed_) {
    if (seen[i].faint) continue;
    Head& head = heads_.emplace_back();
    head.trail = static_cast<int>(trails_.size());
    head.frame = frame;
    head.last = seen[i];
    head.camera = camera;
    head.usual_look = seen[i].look;
    trails_.push_back({{{frame, 1, seen[i].look, seen[i].box}}});
  }
}

std::vector<Trail> Linker::finish() {
  cut();
  return std::exchange(trails_, {});
}

/// Most entities are just as they were, and need no search.
void Linker::link_unmoved(std::span<const Observation> seen) {
  for (int h = 0; h < std::ssize(heads_); ++h) {
    if (heads_[h].stood > 0) by_place_[slot_of(heads_[h].last)] = h;
  }
  unclaimed_.clear();
  for (int i = 0; i < std::ssize(seen); ++i) {
    const std::size_t h = by_place_[slot_of(seen[i])];
    if (h < heads_.size() && heads_[h].frame < frame_ && heads_[h].stood > 0 &&
        heads_[h].last.look == seen[i].look && heads_[h].last.box == seen[i].box &&
        (frame_ - heads_[h].frame <= heads_[h].stride || heads_[h].stood >= kStandingFrames)) {
      extend(heads_[h], seen[i]);
    } else {
      unclaimed_.push_back(i);
    }
  }
}

void Linker::link_moved(std::span<const Observation> seen) {
  if (unclaimed_.empty()) return;
  std::ranges::stable_sort(unclaimed_, {}, [&](int i) { return seen[i].box.y; });
  std::vector<Head*> waiting;
  options_.clear();
  for (Head& head : heads_) {
    if (head.frame == frame_) continue;
    const std::size_t before = options_.size();
    offer(static_cast<int>(waiting.size()), head, seen);
    if (options_.size() > before) waiting.push_back(&head);
  }
  const std::vector<int> chosen =
      assign(options_, static_cast<int>(waiting.size()), static_cast<int>(unclaimed_.size()));
  for (std::size_t row = 0; row < waiting.size(); ++row) {
    if (chosen[row] == kUnpaired) continue;
    extend(*waiting[row], seen[unclaimed_[chosen[row]]]);
    unclaimed_[chosen[row]] = kUnpaired;
  }
  std::erase(unclaimed_, kUnpaired);
}

/// Adds the best few ways to carry on one trail.
void Linker::offer(int row, const Head& head, std::span<const Observation> seen) {
  const Box from = head.last.box;
  const auto gap = static_cast<float>(frame_ - head.frame);
  const auto radius = [&](float speed, int size) {
    return static_cast<int>(1.5F * kReach * scale_ + std::abs(speed) * gap) + size;
  };
  const int across = radius(head.velocity.x, from.w);
  const int down = radius(head.velocity.y, from.h);
  const auto first = static_cast<std::ptrdiff_t>(options_.size());
  auto next =
      std::ranges::lower_bound(unclaimed_, from.y - down, {}, [&](int i) { return seen[i].box.y; });
  for (; next != unclaimed_.end() && seen[*next].box.y <= from.y + down; ++next) {
    if (std::abs(seen[*next].box.x - from.x) > across) continue;
    const int worth = gain(head, seen[*next]);
    if (worth > 0) options_.push_back({row, static_cast<int>(next - unclaimed_.begin()), worth});
  }
  if (options_.size() - first <= kOptionsPerHead) return;
  std::ranges::stable_sort(options_.begin() + first, options_.end(), std::greater(),
                           &Pairing::gain);
  options_.resize(first + kOptionsPerHead);
}

/// How far `to` is from the nearest place where the trail could be expected.
float Linker::distance(const Head& head, const Observation& to) const {
  const int gap = frame_ - head.frame;
  if (const Box from = head.last.box; is_ray(from) && is_ray(to.box) && from != to.box) {
    // A ray may shoot ahead by its whole length, and the next one soon takes its place.
    const bool onward = from.y == to.box.y && enclose(from, to.box).w <= from.w + to.box.w;
    if (gap > kRayGap) return 2 * kReach;
    if (gap == 1 && onward) return 1;
  }
  const auto area = static_cast<float>(std::min(area_of(head.last.box), area_of(to.box)));
  const float unit = std::max(scale_, std::sqrt(area) / kLargeSide);
  const auto miss = [&](Velocity v) { return miss_of(head.last.box, to.box, gap, v) / unit; };
  const Point drift = head.camera - camera_;
  float stopped = miss({});
  if (drift != Point{}) {
    stopped = std::min(stopped, miss(velocity_between({}, {drift.x, drift.y, 0, 0}, gap, {})));
  }
  const Habits& habits = habits_[head.usual_look];
  const float habitual = habits.least_miss(head.last.box, to.box, gap) / unit;
  const bool set_in_its_ways = habits.settled() && stopped > 0;
  if (head.sightings == 1) {
    // Nothing is known of its speed, so a long step says little against a link.
    if (!set_in_its_ways) return std::min(1 + 0.6F * stopped, habitual);
    return std::min(3 + (to.plain && gap > 1 ? 2.0F : 0.8F) * stopped,
                    habitual * (to.plain ? 2.0F : 1.0F));
  }
  const Velocity v = head.velocity;
  const float ahead = miss(v);
  const float bounced = std::min(miss({-v.x, v.y}), miss({v.x, -v.y}));
  if (to.plain && !v.is_zero() && (gap > 1 || head.stride > 1) &&
      (head.steady > 0 || head.sightings == 2)) {
    // Shots that flicker take turns, so the nearest one is often another.
    const float glanced = glancing_miss(head.last.box, to.box, gap, v) / scale_;
    return std::min({kShotStrictness * std::max(0.0F, ahead - 1) + 0.3F * ahead,
                     8 + kShotStrictness * bounced + 0.3F * ahead, 3 + 2 * glanced});
  }
  // What has leapt before may leap again.
  if (!to.plain && gap <= 2 && stopped * unit <= kLeapAgain * head.top_speed) {
    stopped = std::min(stopped, 4 + 0.2F * stopped);
  }
  const float surprise = head.steady >= 2 ? 4 : 1.5F;
  return std::min(ahead, surprise + std::min({stopped + (set_in_its_ways ? 2.0F : 0.0F),
                                              bounced + 2, habitual}));
}

int Linker::gain(const Head& head, const Observation& to) const {
  const int gap = frame_ - head.frame;
  const float miss = distance(head, to);
  if (miss > kReach || (gap > kHiddenFrames && miss > 0)) return 0;
  const auto cost_from = [&](int look) { return look == to.look ? 0 : unlikeness_(look, to.look); };
  const float from_usual = cost_from(head.usual_look);
  // What has long stood in one place does not grow into, or walk off as, something else.
  const bool rooted = head.stood >= kRootedFrames && head.stood >= head.sightings - 1;
  const Box home = trails_[head.trail].stays.front().box;
  if (rooted && from_usual > kOtherThing && shared_area(to.box, home) < area_of(to.box)) return 0;
  const float from_last =
      head.last.look == head.usual_look ? from_usual : cost_from(head.last.look);
  float cost = miss + std::min(from_usual, from_last + 0.25F * from_usual);
  if (gap > 1) cost += 0.5F * static_cast<float>(std::min(gap, kHiddenFrames));
  if (gap > head.stride && head.sightings > 1) cost += 2 + 0.6F * miss;
  if (to.faint) return cost < kFaintReach ? static_cast<int>((kFaintReach - cost) * kGainUnit) : 0;
  if (cost >= kReach) return 0;
  // One sure link is worth more than two doubtful ones, and an old trail more than a new one.
  const float sure = head.sightings > 1 ? std::max(0.0F, 8 - cost) : 0;
  const float age = 0.2F * static_cast<float>(std::min(head.sightings, 10));
  return static_cast<int>((kReach - cost + 2 * sure + age) * kGainUnit);
}

void Linker::extend(Head& head, const Observation& to) {
  const int gap = frame_ - head.frame;
  const Box from = head.last.box;
  std::vector<Stay>& stays = trails_[head.trail].stays;
  if (gap == 1 && to.look == head.last.look && to.box == from) {
    ++stays.back().length;
  } else {
    stays.push_back({frame_, 1, to.look, to.box});
  }

  const Velocity v =
      to.box == from ? Velocity{} : velocity_between(from, to.box, gap, head.velocity);
  head.steady = v.resembles(head.velocity) ? head.steady + 1 : 0;
  head.stood = v.is_zero() ? head.stood + gap : 0;
  if (!v.is_zero() && head.steady >= 1 && head.sightings > 1) habits_[head.usual_look].note(v);
  if (head.usual_lead == 0) head.usual_look = to.look;
  head.usual_lead = std::min(16, head.usual_lead + (to.look == head.usual_look ? 1 : -1));
  head.velocity = v;
  if (gap == 1 && size_ratio(to.box.h, from.h) > 0.8) {
    head.top_speed = std::max(head.top_speed, std::abs(v.x) + std::abs(v.y));
  }
  head.stride = std::min(gap, 4);
  head.frame = frame_;
  head.last = to;
  head.camera = camera_;
  ++head.sightings;
}

}  // namespace ludovec::tracking
