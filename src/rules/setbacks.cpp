#include "rules/setbacks.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "rules/evidence.h"

namespace ludovec::rules {
namespace {

// The player is put back if it moves this far in a step, and this many times as far as it does when
// it is quick.
constexpr int kShortestSetback = 13;
constexpr int kSetbackOverSpeed = 2;
constexpr double kQuickShare = 0.9;
// Setbacks this close together are one, such as a leap before and after a cut.
constexpr int kOneSetback = 8;
// A player is out of play if it rests for this long while the stick goes both ways.
constexpr int kShortestFreeze = 24;

int step_length(Point move) { return std::max(std::abs(move.x), std::abs(move.y)); }

int shortest_leap(const Timeline& clip, int player) {
  std::vector<int> speeds;
  for (int row = 0; row < clip.row_count(); ++row) {
    if (clip.cls(row) == player && clip.velocity(row) != Point{})
      speeds.push_back(step_length(clip.velocity(row)));
  }
  return std::max(kShortestSetback, kSetbackOverSpeed * quantile(speeds, kQuickShare));
}

// What the player does from one frame to the next. Of several players, the one that does most.
enum class Doing : std::uint8_t { kAbsent, kResting, kFrozen, kMoving, kSetBack };

Doing doing_at(const Timeline& clip, const Mends& mends, int row, int leap) {
  const int next = clip.next(row);
  if (next == Timeline::kNoRow) {
    const bool clip_ends = clip.clip().rows[row].frame + 1 == clip.frames();
    return clip_ends || mends.heir(row) != Timeline::kNoRow ? Doing::kMoving : Doing::kSetBack;
  }
  const int length = step_length(clip.velocity(next));
  if (length >= leap) return Doing::kSetBack;
  return length > 0 ? Doing::kMoving : Doing::kResting;
}

bool stick_goes_both_ways(const Timeline& clip, int first, int end) {
  std::set<std::string> held;
  for (int frame = first; frame < end; ++frame) {
    if (frame > first && clip.action(frame) == clip.action(frame - 1)) continue;
    for (const std::string& button : buttons_of(clip.action(frame))) held.insert(button);
  }
  return (held.contains("LEFT") && held.contains("RIGHT")) ||
         (held.contains("UP") && held.contains("DOWN"));
}

std::vector<Doing> doings_of(const Timeline& clip, const Mends& mends, int player) {
  const int leap = shortest_leap(clip, player);
  std::vector<Doing> doings(clip.frames(), Doing::kAbsent);
  int resting_from = 0;
  for (int frame = 0; frame < clip.frames(); ++frame) {
    Doing& doing = doings[frame];
    for (const int row : clip.rows(frame)) {
      if (clip.cls(row) == player) doing = std::max(doing, doing_at(clip, mends, row, leap));
    }
    if (doing == Doing::kResting) continue;
    if (frame - resting_from >= kShortestFreeze &&
        stick_goes_both_ways(clip, resting_from, frame)) {
      std::fill(doings.begin() + resting_from, doings.begin() + frame, Doing::kFrozen);
      doing = Doing::kSetBack;
    }
    resting_from = frame + 1;
  }
  return doings;
}

}  // namespace

Setbacks::Setbacks(const Timeline& clip, const Mends& mends, int player)
    : steps_until_(clip.frames(), kFar), lulls_(clip.frames()) {
  if (player == kNoClass) return;
  const std::vector<Doing> doings = doings_of(clip, mends, player);
  int until = kFar;
  bool spent = false;
  for (int frame = clip.frames() - 1; frame >= 0; --frame) {
    const Doing doing = doings[frame];
    if (doing == Doing::kSetBack) {
      if (until < kOneSetback) std::fill_n(steps_until_.begin() + frame + 1, until + 1, kFar);
      until = 0;
    } else {
      until = clip.continues(frame) ? std::min(until + 1, kFar) : kFar;
    }
    spent = until == 0 || (spent && doing != Doing::kMoving && until <= kLongestDelay);
    steps_until_[frame] = until;
    lulls_[frame] = spent || doing == Doing::kAbsent || doing == Doing::kFrozen;
  }
}

}  // namespace ludovec::rules
