// The counts that behaviour measures are made from. They add up over clips.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>

#include "ludovec/scene.h"
#include "rules/behaviour_motion.h"

namespace ludovec::rules::behaviour {

/// How often something happened, out of how often it could have.
struct Share {
  double hits = 0;
  double trials = 0;

  void add(double hit) {
    hits += hit;
    trials += 1;
  }
  /// `doubt` is a number of imagined misses, so that a few events count for little.
  [[nodiscard]] double value(double doubt = 0) const {
    return trials > 0 ? hits / (trials + doubt) : 0;
  }
};

/// A share among some events, beside the share that chance would give.
struct Lift {
  Share events;
  Share chance;

  /// 0 within a standard error of chance, and towards 1 if all of many events are hits.
  [[nodiscard]] double value() const;
};

/// Games answer a button at once, or up to this many steps late.
inline constexpr int kButtonLags = 3;

struct ClassTally {
  bool hud = false;
  double sightings = 0;
  double frames_seen = 0;
  double lives = 0;
  Share thickness;  ///< Mean of the log of a box's shorter side, on a screen of the usual size.
  Share moves;
  Share speed;     ///< Mean of the log of a step's length, likewise.
  Share reverses;  ///< Of steps that follow a step.
  Share wraps;     ///< Of all that leave their place at a leap.
  /// By lag, axis of the stick and axis of the step: +1 for a step that has the stick's sign, -1
  /// for one against it, 0 for one without it.
  std::array<std::array<std::array<Share, 2>, 2>, kButtonLags> obeys;
  std::array<Lift, kButtonLags> spawns_on_fire;
  int last_spawn_frame = -1;
  Share spawns_at_player;
  Share spawns_at_other;
  Share ends_at_other;
  Share ends_others;  ///< Of the ends of other classes in contact with something.
};

using Tallies = std::map<std::string, ClassTally>;

/// Counts what takes no second entity to see.
void tally_own_motion(const Tracks& clip, std::span<const Motion> motions, Tallies& tallies);

/// Counts spawns and ends beside other entities. `player` is a class name, or empty.
void tally_meetings(const Tracks& clip, std::span<const Motion> motions, const std::string& player,
                    Tallies& tallies);

}  // namespace ludovec::rules::behaviour
