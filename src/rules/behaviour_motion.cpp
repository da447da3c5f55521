#include "rules/behaviour_motion.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

namespace ludovec::rules::behaviour {
namespace {

// A sprite that is hidden for no longer than this many frames has flickered, not vanished.
constexpr int kFlickerFrames = 4;
// A step is a jump if it is longer than this many usual steps of its class, plus the slack.
constexpr float kJumpSteps = 2.5F;
constexpr float kJumpSlack = 8;
constexpr float kWrapShare = 0.7F;  // of the screen

class MotionReader {
 public:
  explicit MotionReader(const Tracks& clip)
      : clip_(clip), screen_(screen_of(clip)), motions_(clip.rows.size()) {}

  std::vector<Motion> read() && {
    auto cut = clip_.cuts.begin();
    for (std::size_t first = 0, end = 0; first < clip_.rows.size(); first = end) {
      const int frame = clip_.rows[first].frame;
      for (; cut != clip_.cuts.end() && *cut <= frame; ++cut) start_ = *cut;
      while (end < clip_.rows.size() && clip_.rows[end].frame == frame) ++end;
      for (std::size_t row = first; row < end; ++row) match_spot(row);
      for (std::size_t row = first; row < end; ++row) match_id(row);
    }
    mark_jumps();
    note_first_steps();
    return std::move(motions_);
  }

 private:
  [[nodiscard]] Point in_world(const Sighting& seen) const {
    if (static_cast<std::size_t>(seen.frame) >= clip_.camera.size()) return {seen.x, seen.y};
    return {seen.x + clip_.camera[seen.frame].x, seen.y + clip_.camera[seen.frame].y};
  }

  // Whether `row` may carry on from `earlier`, which nothing else has carried on from.
  [[nodiscard]] bool may_follow(std::int32_t earlier, std::size_t row) const {
    if (earlier < 0 || !motions_[earlier].ends) return false;
    const Sighting& before = clip_.rows[earlier];
    const int gap = clip_.rows[row].frame - before.frame;
    return before.cls == clip_.rows[row].cls && before.frame >= start_ && gap > 0 &&
           gap <= kFlickerFrames;
  }

  void follow(std::int32_t earlier, std::size_t row, Arrival arrival) {
    motions_[earlier].ends = false;
    motions_[row].before = earlier;
    motions_[row].arrival = arrival;
  }

  void match_spot(std::size_t row) {
    const Point at = in_world(clip_.rows[row]);
    const auto low_bits = [](int value) { return static_cast<std::uint64_t>(value) & 0xFFFFFFU; };
    const auto spot = low_bits(clip_.rows[row].cls) << 48U | low_bits(at.x) << 24U | low_bits(at.y);
    std::int32_t& last = last_at_spot_.try_emplace(spot, -1).first->second;
    if (last >= 0 && clip_.rows[last].frame == clip_.rows[row].frame) {
      motions_[row] = {.arrival = Arrival::kRested, .ends = false};  // drawn twice
      return;
    }
    if (may_follow(last, row)) follow(last, row, Arrival::kRested);
    last = static_cast<std::int32_t>(row);
  }

  void match_id(std::size_t row) {
    const Sighting& seen = clip_.rows[row];
    std::int32_t last = -1;
    if (seen.id != Sighting::kNoId) {
      last = std::exchange(last_of_id_.try_emplace(seen.id, -1).first->second,
                           static_cast<std::int32_t>(row));
    }
    if (motions_[row].arrival == Arrival::kRested) return;
    if (!may_follow(last, row)) {
      motions_[row].arrival = seen.frame == start_ ? Arrival::kPresent : Arrival::kSpawned;
      return;
    }
    const Sighting& before = clip_.rows[last];
    const auto gap = static_cast<float>(seen.frame - before.frame);
    // A box that is eaten away on one side has not moved.
    const auto shift = [](int near_edge, int growth) {
      return near_edge + growth == 0 ? 0 : near_edge;
    };
    const int dx = shift(in_world(seen).x - in_world(before).x, seen.w - before.w);
    const int dy = shift(in_world(seen).y - in_world(before).y, seen.h - before.h);
    follow(last, row, dx == 0 && dy == 0 ? Arrival::kRested : Arrival::kMoved);
    motions_[row].dx = static_cast<float>(dx) / gap;
    motions_[row].dy = static_cast<float>(dy) / gap;
  }

  // For each class, the length past which a step is a jump.
  [[nodiscard]] std::vector<float> jump_lengths() const {
    std::vector<std::vector<float>> steps(clip_.classes.size());
    for (std::size_t row = 0; row < motions_.size(); ++row) {
      const Motion& motion = motions_[row];
      if (motion.arrival != Arrival::kMoved) continue;
      steps[clip_.rows[row].cls].push_back(std::hypot(motion.dx, motion.dy));
    }
    std::vector<float> lengths;
    for (std::vector<float>& of_class : steps) {
      const auto median = of_class.begin() + std::ssize(of_class) / 2;
      std::ranges::nth_element(of_class, median);
      const float usual = of_class.empty() ? 0 : *median;
      const float third_of_screen = static_cast<float>(std::max(screen_.x, screen_.y)) / 3;
      lengths.push_back(kJumpSlack + std::min(kJumpSteps * usual, third_of_screen));
    }
    return lengths;
  }

  void mark_jumps() {
    const std::vector<float> lengths = jump_lengths();
    for (std::size_t row = 0; row < motions_.size(); ++row) {
      Motion& motion = motions_[row];
      if (std::hypot(motion.dx, motion.dy) <= lengths[clip_.rows[row].cls]) continue;
      const auto crosses = [](float along, float across, int side) {
        return std::abs(along) > kWrapShare * static_cast<float>(side) &&
               std::abs(across) < kJumpSlack;
      };
      const Motion& before = motions_[motion.before];
      // A shot that goes back to its gun crosses the screen too, but at speed.
      const bool wraps =
          std::hypot(before.dx, before.dy) < kJumpSlack &&
          (crosses(motion.dx, motion.dy, screen_.x) || crosses(motion.dy, motion.dx, screen_.y));
      if (!wraps) motions_[std::exchange(motion.before, -1)].ends = true;
      motion.arrival = wraps ? Arrival::kWrapped : Arrival::kSpawned;
      motion.dx = motion.dy = 0;
    }
  }

  void note_first_steps() {
    for (const Motion& motion : motions_) {
      if (motion.before < 0 || motions_[motion.before].arrival != Arrival::kSpawned) continue;
      motions_[motion.before].dx = motion.dx;
      motions_[motion.before].dy = motion.dy;
    }
  }

  const Tracks& clip_;
  Point screen_;
  std::vector<Motion> motions_;
  std::unordered_map<std::uint64_t, std::int32_t> last_at_spot_;
  std::unordered_map<std::int32_t, std::int32_t> last_of_id_;
  int start_ = 0;  // first frame of the current episode
};

}  // namespace

Point screen_of(const Tracks& clip) {
  if (!clip.background.empty() || clip.rows.empty()) return {clip.width, clip.height};
  constexpr std::size_t kStrayOneIn = 20;
  const auto extent = [&](auto far_edge) {
    std::vector<int> edges(clip.rows.size());
    std::ranges::transform(clip.rows, edges.begin(), far_edge);
    const auto edge = edges.begin() + static_cast<std::ptrdiff_t>(edges.size() / kStrayOneIn);
    std::ranges::nth_element(edges, edge, std::greater());
    return *edge;
  };
  // Most boxes may well keep to one part of the screen.
  return {std::min(clip.width, 3 * extent([](const Sighting& s) { return s.x + s.w; }) / 2),
          std::min(clip.height, 3 * extent([](const Sighting& s) { return s.y + s.h; }) / 2)};
}

std::vector<Motion> motions_of(const Tracks& clip) { return MotionReader(clip).read(); }

}  // namespace ludovec::rules::behaviour
