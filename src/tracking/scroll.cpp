#include "tracking/scroll.h"

#include <array>
#include <cstdlib>
#include <cstring>

namespace ludovec::tracking {
namespace {

constexpr int kMaxScroll = 16;           // Pixels a frame.
constexpr double kScrollShare = 0.01;    // Of the picture: less change than this is sprites alone.
constexpr double kScrollRows = 0.2;      // Of the rows, which must change.
constexpr double kScrollResidue = 0.55;  // Of the change, which may be left after the shift.
constexpr double kGoingResidue = 0.99;   // The same, when the camera is already on its way.
constexpr double kClearGain = 0.97;      // By which a shift must beat those tried before it.
constexpr double kTurningGain = 0.5;
constexpr int kSwerve = 2;  // Pixels a frame by which a camera on its way may change its step.
constexpr int kLeastTile = 8;
constexpr int kNoiseTones = 6;
constexpr std::uint8_t kGrainTones = 24;
constexpr int kBands = 16;
constexpr int kScrollBands = 11;  // A formation moves as one too, but does not span the screen.
constexpr int kProbeRows = 48;
constexpr int kScreeningRows = 9;
constexpr double kScreeningGain = 0.8;

// Summing short blocks in narrow integers lets the compiler take a whole register at once.
constexpr int kBlock = 240;

std::uint8_t gap_between(Ink a, Ink b) { return std::max(a, b) - std::min(a, b); }

int count_unequal(const Ink* a, const Ink* b, int n) {
  int total = 0;
  for (int start = 0; start < n; start += kBlock) {
    std::uint8_t count = 0;
    const int end = std::min(n, start + kBlock);
    for (int i = start; i < end; ++i)
      count += static_cast<std::uint8_t>(gap_between(a[i], b[i]) > kNoiseTones);
    total += count;
  }
  return total;
}

/// Weighs a difference by its size, so that noise counts for less than a moved edge.
int sum_of_differences(const Ink* a, const Ink* b, int n) {
  int total = 0;
  for (int start = 0; start < n; start += kBlock) {
    std::uint16_t sum = 0;
    const int end = std::min(n, start + kBlock);
    for (int i = start; i < end; ++i) {
      sum +=
          static_cast<std::uint8_t>(std::max(gap_between(a[i], b[i]), kGrainTones) - kGrainTones);
    }
    total += sum;
  }
  return total;
}

/// Finds the shift that best explains the rows which changed. Those that did not are left out, so
/// that a fixed score panel has no vote.
class ScrollSearch {
 public:
  ScrollSearch(const Plane& before, const Plane& now, const std::vector<int>& changed)
      : before_(before), now_(now) {
    rows_ = spread_over(changed, kProbeRows);
    few_rows_ = spread_over(changed, kScreeningRows);
    still_ = least_ = mismatch({}, rows_);
    still_in_few_ = mismatch({}, few_rows_);
  }

  void offer(Point shift) {
    const double share = mismatch(shift, rows_);
    if (share < needed_gain_ * least_) {
      least_ = share;
      best_ = shift;
    }
  }

  /// Tries shifts along one axis, nearest to `from` first.
  void sweep(Point from, Point axis) {
    for (int d = 1; d <= kMaxScroll; ++d) {
      for (const int step : {d, -d}) {
        const Point shift{from.x + step * axis.x, from.y + step * axis.y};
        if (mismatch(shift, few_rows_) <= kScreeningGain * still_in_few_) offer(shift);
      }
    }
  }

  /// Tries shifts a little faster or slower than `guess`. If one fits, any other must fit far
  /// better, since on repeating tiles a step that is one tile shorter fits too.
  void keep_going(Point guess) {
    const Point axis = std::abs(guess.x) >= std::abs(guess.y) ? Point{1, 0} : Point{0, 1};
    for (int step = -kSwerve; step <= kSwerve; ++step) {
      if (step != 0) offer({guess.x + step * axis.x, guess.y + step * axis.y});
    }
    if (residue() <= kScrollResidue) needed_gain_ = kTurningGain;
  }

  [[nodiscard]] Point best() const { return best_; }
  [[nodiscard]] double residue() const { return still_ > 0 ? least_ / still_ : 1.0; }

 private:
  static std::vector<int> spread_over(const std::vector<int>& rows, std::size_t most) {
    const std::size_t count = std::min(most, rows.size());
    std::vector<int> chosen(count);
    for (std::size_t i = 0; i < count; ++i)
      chosen[i] = rows[(2 * i + 1) * rows.size() / (2 * count)];
    return chosen;
  }

  [[nodiscard]] double mismatch(Point shift, const std::vector<int>& rows) const {
    const int width = now_.width - std::abs(shift.x);
    if (2 * width < now_.width) return kInks;
    int unequal = 0;
    int compared = 0;
    for (const int y : rows) {
      if (y + shift.y < 0 || y + shift.y >= now_.height) continue;
      unequal += sum_of_differences(now_.row(y) + std::max(0, -shift.x),
                                    before_.row(y + shift.y) + std::max(0, shift.x), width);
      compared += width;
    }
    return compared == 0 ? kInks : static_cast<double>(unequal) / compared;
  }

  const Plane& before_;
  const Plane& now_;
  std::vector<int> rows_;
  std::vector<int> few_rows_;  ///< Enough to rule most shifts out.
  double still_in_few_ = 0;
  Point best_;
  double still_ = 0;
  double least_ = 0;
  double needed_gain_ = kClearGain;
};

/// Whether the change reaches across most of the width, and across most of the height.
std::pair<bool, bool> spread_of(const Plane& before, const Plane& now,
                                const std::vector<int>& changed) {
  std::array<bool, kBands> across{};
  std::array<bool, kBands> down{};
  for (const int y : changed) down[y * kBands / now.height] = true;
  for (int band = 0; band < kBands; ++band) {
    const int left = band * now.width / kBands;
    const int width = (band + 1) * now.width / kBands - left;
    const auto differs = [&](int y) {
      return std::memcmp(before.row(y) + left, now.row(y) + left, width) != 0;
    };
    across[band] = std::ranges::any_of(changed, differs);
  }
  return {std::ranges::count(across, true) >= kScrollBands,
          std::ranges::count(down, true) >= kScrollBands};
}

}  // namespace

Change compare_frames(const Plane& before, const Plane& now, Point guess) {
  std::vector<int> changed;
  changed.reserve(now.height);
  double share = 0;
  for (int y = 0; y < now.height; ++y) {
    if (std::memcmp(before.row(y), now.row(y), now.width) == 0) continue;
    changed.push_back(y);
    share += count_unequal(before.row(y), now.row(y), now.width);
  }
  share /= static_cast<double>(now.inks.size());
  const Change unscrolled{{}, share > kJumpShare};
  const bool much =
      share >= kScrollShare && static_cast<double>(changed.size()) >= kScrollRows * now.height;
  const auto [wide, tall] = much ? spread_of(before, now, changed) : std::pair(false, false);
  // A step of one tile over equal tiles changes little, but that little has moved with the camera.
  const bool quick = std::abs(guess.x) + std::abs(guess.y) >= kLeastTile - kSwerve;
  if (!wide && !tall && (!quick || changed.empty())) return unscrolled;

  ScrollSearch search(before, now, changed);
  search.offer(guess);
  if (quick) search.keep_going(guess);
  if (wide) search.sweep({}, {1, 0});
  if (tall) search.sweep({}, {0, 1});
  const Point along = search.best();
  if (wide && tall && along != Point{}) {
    search.sweep(along, along.x != 0 ? Point{0, 1} : Point{1, 0});
  }
  const Point swerve = search.best() - guess;
  const bool going = guess != Point{} && std::abs(swerve.x) + std::abs(swerve.y) <= kSwerve;
  if (search.residue() > (going ? kGoingResidue : kScrollResidue)) return unscrolled;
  return {search.best()};
}

}  // namespace ludovec::tracking
