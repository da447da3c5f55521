#include "rules/behaviour_tally.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace ludovec::rules::behaviour {
namespace {

// Lengths are judged as on a screen no longer than this; larger footage is scaled down to it.
constexpr double kUsualScreen = 256;
// How far outside a box a spawn or an end may lie and still be beside it, besides its own step.
constexpr double kReach = 6;
constexpr int kHiddenSteps = 3;
// Meetings are looked for in a sample of events, which keeps crowded clips linear in time.
constexpr std::size_t kMeetingsPerFrame = 16;

// The directions are less their mean over the clip: else whatever drifts up would seem to obey a
// stick that has no DOWN.
struct Stick {
  double x = 0;
  double y = 0;
  bool fire = false;
};

std::vector<Stick> sticks_of(const Inputs& inputs) {
  std::map<std::string, Stick> known;
  std::vector<Stick> sticks;
  Share mean_x;
  Share mean_y;
  for (const std::string& action : inputs.actions) {
    const auto [entry, added] = known.try_emplace(action);
    Stick& stick = entry->second;
    for (const std::string& button : added ? buttons_of(action) : std::vector<std::string>{}) {
      const int x = static_cast<int>(button == "RIGHT") - static_cast<int>(button == "LEFT");
      const int y = static_cast<int>(button == "DOWN") - static_cast<int>(button == "UP");
      stick = {stick.x + x, stick.y + y, stick.fire || (x == 0 && y == 0)};
    }
    sticks.push_back(stick);
    mean_x.add(stick.x);
    mean_y.add(stick.y);
  }
  for (Stick& stick : sticks)
    stick = {stick.x - mean_x.value(), stick.y - mean_y.value(), stick.fire};
  return sticks;
}

std::vector<ClassTally*> tallies_by_index(const Tracks& clip, Tallies& tallies) {
  std::vector<ClassTally*> by_index;
  for (const EntityClass& cls : clip.classes) {
    by_index.push_back(&tallies[cls.name]);
    by_index.back()->hud = cls.hud;
  }
  return by_index;
}

double screen_scale(const Tracks& clip) {
  const Point screen = screen_of(clip);
  return std::max(1.0, std::max(screen.x, screen.y) / kUsualScreen);
}

void tally_buttons(std::span<const Stick> sticks, int frame, const Motion& motion,
                   ClassTally& tally) {
  if (frame <= kButtonLags || frame > std::ssize(sticks)) return;
  const bool spawned = motion.arrival == Arrival::kSpawned;
  const std::array<float, 2> step = {motion.dx, motion.dy};
  for (std::size_t axis = 0; axis < step.size(); ++axis) {
    for (int lag = 0; lag < kButtonLags && step[axis] != 0 && !spawned; ++lag) {
      const Stick& stick = sticks[frame - 1 - lag];
      tally.obeys[lag][0][axis].add(step[axis] > 0 ? stick.x : -stick.x);
      tally.obeys[lag][1][axis].add(step[axis] > 0 ? stick.y : -stick.y);
    }
  }
  // A wave that appears all at once is one event.
  const bool event = spawned && std::exchange(tally.last_spawn_frame, frame) != frame;
  for (int lag = 0; lag < kButtonLags; ++lag) {
    const bool fired = sticks[frame - 1 - lag].fire || sticks[frame - 2 - lag].fire;
    tally.spawns_on_fire[lag].chance.add(fired ? 1 : 0);
    if (event) tally.spawns_on_fire[lag].events.add(fired ? 1 : 0);
  }
}

double gap_between(const Sighting& a, const Sighting& b) {
  return std::max({a.x - (b.x + b.w), b.x - (a.x + a.w), a.y - (b.y + b.h), b.y - (a.y + a.h)});
}

class MeetingCounter {
 public:
  MeetingCounter(const Tracks& clip, const std::string& player, Tallies& tallies)
      : clip_(clip), tallies_(tallies_by_index(clip, tallies)), scale_(screen_scale(clip)) {
    const auto found = std::ranges::find(clip.classes, player, &EntityClass::name);
    player_ = static_cast<int>(found - clip.classes.begin());
  }

  void count(std::span<const Sighting> frame, std::span<const Motion> motions) {
    const auto found = std::ranges::find(frame, player_, &Sighting::cls);
    if (found != frame.end()) last_player_ = &*found;
    const bool at_cut = frame.front().frame + 1 >= clip_.frames ||
                        std::ranges::binary_search(clip_.cuts, frame.front().frame + 1);
    std::size_t events = 0;
    for (std::size_t i = 0; i < frame.size(); ++i) {
      const bool spawns = motions[i].arrival == Arrival::kSpawned;
      const bool ends = motions[i].ends && !at_cut;
      if (spawns) count_at_player(frame[i], motions[i]);
      if ((spawns || ends) && ++events <= kMeetingsPerFrame) {
        count_at_others(frame, frame[i], spawns, ends);
      }
    }
  }

 private:
  // A quick thing is first seen up to a step from where it began.
  [[nodiscard]] bool beside(const Sighting& seen, const Sighting& other) const {
    const Share& speed = tallies_[seen.cls]->speed;
    return gap_between(seen, other) <= scale_ * (kReach + std::exp(speed.value()));
  }

  // A shot may be hidden for its first steps, so its path is followed back.
  void count_at_player(const Sighting& seen, const Motion& motion) {
    if (last_player_ == nullptr || seen.cls == player_) return;
    bool near = beside(seen, *last_player_);
    for (int back = 1; back <= kHiddenSteps && !near; ++back) {
      Sighting earlier = seen;
      earlier.set_box({seen.x - static_cast<int>(motion.dx * back),
                       seen.y - static_cast<int>(motion.dy * back), seen.w, seen.h});
      near = gap_between(earlier, *last_player_) <= scale_ * kReach;
    }
    tallies_[seen.cls]->spawns_at_player.add(near ? 1 : 0);
  }

  void count_at_others(std::span<const Sighting> frame, const Sighting& seen, bool spawns,
                       bool ends) {
    const Sighting* nearest = nullptr;
    for (const Sighting& other : frame) {
      const ClassTally& kind = *tallies_[other.cls];
      if (other.cls == seen.cls || kind.hud || !beside(seen, other)) continue;
      if (nearest == nullptr || gap_between(seen, other) < gap_between(seen, *nearest)) {
        nearest = &other;
      }
    }
    ClassTally& tally = *tallies_[seen.cls];
    if (spawns) tally.spawns_at_other.add(nearest != nullptr && nearest->cls != player_ ? 1 : 0);
    if (!ends) return;
    tally.ends_at_other.add(nearest != nullptr ? 1 : 0);
    if (nearest != nullptr) tallies_[nearest->cls]->ends_others.add(1);
  }

  const Tracks& clip_;
  std::vector<ClassTally*> tallies_;
  double scale_;
  int player_ = 0;
  const Sighting* last_player_ = nullptr;  // kept while the player flickers
};

}  // namespace

double Lift::value() const {
  const double expected = chance.value();
  if (events.trials == 0 || expected >= 1) return 0;
  const double luck = std::sqrt(expected * (1 - expected) / events.trials);
  return std::max(0.0, (events.value(1) - expected - luck) / (1 - expected));
}

void tally_own_motion(const Tracks& clip, std::span<const Motion> motions, Tallies& tallies) {
  const std::vector<ClassTally*> by_index = tallies_by_index(clip, tallies);
  const std::vector<Stick> sticks = sticks_of(clip.inputs);
  const double scale = screen_scale(clip);
  std::vector<int> last_frame(clip.classes.size(), -1);
  // The last step of the life that leads to each row, however long it has rested since.
  std::vector<std::int32_t> last_step(clip.rows.size(), -1);
  for (std::size_t row = 0; row < clip.rows.size(); ++row) {
    const Sighting& seen = clip.rows[row];
    const Motion& motion = motions[row];
    ClassTally& tally = *by_index[seen.cls];
    tally.sightings += 1;
    if (std::exchange(last_frame[seen.cls], seen.frame) != seen.frame) tally.frames_seen += 1;
    tally.thickness.add(std::log(std::max(1.0, std::min(seen.w, seen.h) / scale)));
    tally_buttons(sticks, seen.frame, motion, tally);
    if (motion.arrival == Arrival::kPresent || motion.arrival == Arrival::kSpawned)
      tally.lives += 1;
    if (motion.arrival == Arrival::kWrapped || motion.ends) tally.wraps.add(motion.ends ? 0 : 1);
    if (motion.before < 0) continue;

    last_step[row] = last_step[motion.before];
    const bool moved = motion.arrival == Arrival::kMoved;
    if (!moved) {
      tally.moves.add(0);
      continue;
    }
    const std::int32_t earlier = std::exchange(last_step[row], static_cast<std::int32_t>(row));
    tally.speed.add(std::log(std::hypot(motion.dx, motion.dy) / scale));
    // One step alone may be a mistaken link between two things that stand still, and a step
    // straight back may be a box that trembles.
    const Motion& last = earlier >= 0 ? motions[earlier] : motion;
    const bool undoes = last.dx == -motion.dx && last.dy == -motion.dy;
    tally.moves.add(earlier >= 0 && !undoes ? 1 : 0);
    tally.reverses.add(last.dx * motion.dx < 0 || last.dy * motion.dy < 0 ? 1 : 0);
  }
}

void tally_meetings(const Tracks& clip, std::span<const Motion> motions, const std::string& player,
                    Tallies& tallies) {
  MeetingCounter counter(clip, player, tallies);
  for (std::size_t first = 0; first < clip.rows.size();) {
    const auto frame = clip.at(clip.rows[first].frame);
    counter.count(frame, motions.subspan(first, frame.size()));
    first += frame.size();
  }
}

}  // namespace ludovec::rules::behaviour
