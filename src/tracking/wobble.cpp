#include "tracking/wobble.h"

#include <array>
#include <cmath>

namespace ludovec::tracking {
namespace {

constexpr int kMaxShift = 4;
constexpr float kLeastBond = 1;
constexpr std::size_t kMaxBonds = 64;
constexpr int kLongestStep = 15;  // Longer ones are not told apart.
constexpr int kStepKinds = 2 * (2 * kLongestStep + 1);
constexpr std::size_t kStudiedSteps = 30'000;
constexpr std::size_t kStudiedChanges = 96;  // For one pose.
constexpr float kLeastRelief = 3;            // Nats,
constexpr float kNoticeable = 0.5F;          // and those that count for one change of pose.
constexpr int kHelpedPerHurt = 3;  // A shift that hurts more only moves true motion about.

/// A move along one axis, from one sighting to the next.
struct Step {
  int pixels = 0;
  bool hidden = false;  ///< Whether frames lie between the two.
  int from = 0;         ///< Poses.
  int to = 0;

  [[nodiscard]] int kind() const {
    return 2 * (std::clamp(pixels, -kLongestStep, kLongestStep) + kLongestStep) +
           static_cast<int>(hidden);
  }
  [[nodiscard]] Step with(int pose, int shift) const {
    return {pixels + (to == pose ? shift : 0) - (from == pose ? shift : 0), hidden, from, to};
  }
};

/// How often each step follows each other.
class Gait {
 public:
  void count(Step last, Step next, float times) {
    pairs_[last.kind() * kStepKinds + next.kind()] += times;
    after_[last.kind()] += times;
    steps_[next.kind()] += times;
    all_ += times;
  }

  /// Falls back on the step's own frequency, and then on a small change of speed.
  [[nodiscard]] float chance(Step last, Step next) const {
    constexpr float kBackOff = 8;
    const auto jerk = static_cast<float>(std::abs(next.pixels - last.pixels));
    const float smooth = 0.5F / ((1 + jerk) * (1 + jerk) * (1 + jerk));
    const float alone = (steps_[next.kind()] + kBackOff * smooth) / (all_ + kBackOff);
    return (pairs_[last.kind() * kStepKinds + next.kind()] +
            kBackOff * (0.7F * alone + 0.3F * smooth)) /
           (after_[last.kind()] + kBackOff);
  }

 private:
  std::vector<float> pairs_ = std::vector<float>(std::size_t{kStepKinds} * kStepKinds);
  std::array<float, kStepKinds> after_{};
  std::array<float, kStepKinds> steps_{};
  float all_ = 0;
};

/// The steps of some trails along one axis, and the shifts of their poses that explain them best.
class Steadier {
 public:
  Steadier(std::span<Trail* const> trails, const std::map<Pose, int>& poses, int Box::*axis)
      : changes_(poses.size()), groups_(poses.size()), shifts_(poses.size()) {
    std::iota(groups_.begin(), groups_.end(), 0);
    for (const Trail* trail : trails) add_steps(*trail, poses, axis);
    for (std::size_t i = 1; i < steps_.size(); ++i) gait_.count(steps_[i - 1], steps_[i], 1);
    // A rare pose gives way to a common one, and not the reverse.
    std::vector<int> order = groups_;
    std::ranges::stable_sort(order, {}, [&](int pose) { return changes_[pose].size(); });
    for (const int pose : order) settle(pose);
    // Poses that agree with each other may be out of place together.
    for (const auto& [a, b] : bonds()) {
      if (groups_[a] == groups_[b]) continue;
      settle(groups_[b]);
      unite(groups_[a], groups_[b]);
      settle(groups_[a]);
    }
  }

  [[nodiscard]] int shift_of(int pose) const { return shifts_[pose]; }

 private:
  void add_steps(const Trail& trail, const std::map<Pose, int>& poses, int Box::*axis) {
    const std::vector<Stay>& stays = trail.stays;
    int from = poses.at(stays.front().pose());
    for (std::size_t i = 1; i < stays.size() && steps_.size() < kStudiedSteps; ++i) {
      const int to = poses.at(stays[i].pose());
      const int rests = std::min(stays[i - 1].length - 1, 2);
      steps_.insert(steps_.end(), rests, {0, false, from, from});
      const int hidden = stays[i].frame - stays[i - 1].end();
      const bool inner = (i > 1 || rests > 0) && i + 1 < stays.size();
      if (from != to && inner && hidden <= 1) {
        changes_[from].push_back(steps_.size());
        changes_[to].push_back(steps_.size());
      }
      steps_.push_back({stays[i].box.*axis - stays[i - 1].box.*axis, hidden > 0, from, to});
      from = to;
    }
    if (steps_.size() >= kStudiedSteps) steps_.push_back({0, false, from, from});
  }

  void count_changes(int pose, float times) {
    std::size_t next = 0;
    for (const std::size_t change : changes_[pose]) {
      for (next = std::max(next, change); next <= change + 1; ++next) {
        gait_.count(steps_[next - 1], steps_[next], times);
      }
    }
  }

  [[nodiscard]] float likelihood(std::size_t change, int pose, int shift) const {
    const Step step = steps_[change].with(pose, shift);
    return std::log(gait_.chance(steps_[change - 1].with(pose, shift), step) *
                    gait_.chance(step, steps_[change + 1].with(pose, shift)));
  }

  [[nodiscard]] int best_shift(int pose) const {
    struct Verdict {
      float relief = 0;
      int helped = 0;
      int hurt = 0;
    };
    std::array<Verdict, 2 * kMaxShift + 1> verdicts{};
    const std::vector<std::size_t>& changes = changes_[pose];
    int studied = 0;
    // An odd stride takes changes into and out of the pose in turn.
    for (std::size_t i = 0; i < changes.size(); i += changes.size() / kStudiedChanges | 1U) {
      ++studied;
      const float unshifted = likelihood(changes[i], pose, 0);
      for (int shift = -kMaxShift; shift <= kMaxShift; ++shift) {
        const float relief = likelihood(changes[i], pose, shift) - unshifted;
        Verdict& verdict = verdicts[shift + kMaxShift];
        verdict.relief += relief;
        verdict.helped += static_cast<int>(relief > kNoticeable);
        verdict.hurt += static_cast<int>(relief < -kNoticeable);
      }
    }
    std::pair<float, int> best{0, 0};
    for (int shift = -kMaxShift; shift <= kMaxShift; ++shift) {
      const auto [relief, helped, hurt] = verdicts[shift + kMaxShift];
      const float net = relief - kLeastRelief * static_cast<float>(1 + std::abs(shift));
      if (helped >= std::max({2, kHelpedPerHurt * hurt, 3 * studied / 5})) {
        best = std::max(best, {net, shift});
      }
    }
    return best.second;
  }

  /// A pose is judged by the steps that it has no part in.
  void settle(int pose) {
    if (changes_[pose].size() < 2) return;
    count_changes(pose, -1);
    const int shift = best_shift(pose);
    for (const std::size_t i : changes_[pose]) steps_[i] = steps_[i].with(pose, shift);
    count_changes(pose, 1);
    for (std::size_t i = 0; shift != 0 && i < groups_.size(); ++i) {
      if (groups_[i] == pose) shifts_[i] += shift;
    }
  }

  /// The pairs of poses between which there are most ordinary steps.
  [[nodiscard]] std::vector<std::pair<int, int>> bonds() const {
    std::map<std::pair<int, int>, float> times;
    for (std::size_t i = 1; i < steps_.size(); ++i) {
      const Step& step = steps_[i];
      if (step.from == step.to) continue;
      times[std::minmax(step.from, step.to)] += gait_.chance(steps_[i - 1], step);
    }
    std::erase_if(times, [](const auto& entry) { return entry.second < kLeastBond; });
    return winners(std::move(times), kMaxBonds);
  }

  /// From now on, `pose` stands for `other` too.
  void unite(int pose, int other) {
    std::ranges::replace(groups_, other, pose);
    for (Step& step : steps_) {
      if (step.from == other) step.from = pose;
      if (step.to == other) step.to = pose;
    }
    std::vector<std::size_t> outer;
    std::ranges::set_symmetric_difference(changes_[pose], changes_[other],
                                          std::back_inserter(outer));
    changes_[pose] = std::move(outer);
  }

  std::vector<Step> steps_;
  std::vector<std::vector<std::size_t>> changes_;  ///< For each pose, the steps into and out of it.
  std::vector<int> groups_;                        ///< For each pose, the one that stands for it.
  std::vector<int> shifts_;
  Gait gait_;
};

}  // namespace

void remove_wobble(std::span<Trail* const> trails) {
  std::map<Pose, int> poses;
  for (const Trail* trail : trails) {
    for (const Stay& stay : trail->stays) poses.try_emplace(stay.pose(), poses.size());
  }
  if (poses.size() < 2) return;
  const Steadier across(trails, poses, &Box::x);
  const Steadier down(trails, poses, &Box::y);
  for (Trail* trail : trails) {
    for (Stay& stay : trail->stays) {
      const int pose = poses.at(stay.pose());
      stay.shift_box({across.shift_of(pose), down.shift_of(pose)});
    }
  }
}

}  // namespace ludovec::tracking
