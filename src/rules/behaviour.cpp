#include "rules/behaviour.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "rules/behaviour_tally.h"

namespace ludovec::rules {
namespace behaviour {
namespace {

// Measures that tell roles apart count in full. The others only order the classes of one role.
constexpr double kDetailWeight = 0.15;
constexpr double kFewEvents = 2;
constexpr double kFewSteps = 30;
// Some games have no player on screen, and the best of a poor lot must not be taken for one.
constexpr double kLeastPlayerFit = 0.05;

constexpr std::array<std::string_view, 14> kBehaviourNames = {
    "follows_buttons",  "moves",
    "projectile",       "launched_by_player",
    "spawns_at_player", "spawns_on_button",
    "spawns_at_other",  "speed",
    "lifetime",         "crowd",
    "bounces",          "wraps",
    "dies_on_contact",  "kills_on_contact"};

/// 0 up to `low`, 1 from `high`, and smooth between.
double ramp(double value, double low, double high) {
  const double t = std::clamp((value - low) / (high - low), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

double log_ramp(double value, double low, double high) {
  return value > 0 ? ramp(std::log(value), std::log(low), std::log(high)) : 0;
}

double crowd_of(const ClassTally& tally) {
  return tally.sightings / std::max(1.0, tally.frames_seen);
}

double lifetime_of(const ClassTally& tally) { return tally.sightings / std::max(1.0, tally.lives); }

// A thing that steps once in twenty frames is as much a mover as one that never stops.
double mobility_of(const ClassTally& tally) { return log_ramp(tally.moves.value(), 0.004, 0.04); }

double thinness_of(const ClassTally& tally) {
  return 1 - log_ramp(std::exp(tally.thickness.value()), 2, 5);
}

double obedience_of(const ClassTally& tally) {
  // Two standard errors, given that a button is held for some four steps at a time.
  const auto luck = [](const Share& share) { return 4 / std::sqrt(share.trials + 1); };
  double best = 0;
  for (const auto& at_lag : tally.obeys) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      // Scenery that scrolls goes against the stick. A paddle may go up for RIGHT, or down.
      const Share& along = at_lag[axis][axis];
      const Share& across = at_lag[axis][1 - axis];
      best = std::max({best, along.value() - luck(along), std::abs(across.value()) - luck(across)});
    }
  }
  return best;
}

double trigger_of(const ClassTally& tally) {
  double best = 0;
  for (const Lift& at_lag : tally.spawns_on_fire) best = std::max(best, at_lag.value());
  return best;
}

// A player is alone of its kind, moves, and is not a speck.
double player_build(const ClassTally& tally) {
  if (tally.hud) return 0;
  const double alone = 1 - 0.8 * log_ramp(crowd_of(tally), 1.2, 4);
  return alone * (1 - 0.7 * thinness_of(tally)) * mobility_of(tally);
}

// A player also goes where the stick points, and is nearly always there. Without inputs, it is
// known by changing its mind often.
double player_fit(const ClassTally& tally, double frames) {
  const double present = 0.1 + 0.9 * ramp(tally.frames_seen / frames, 0, 0.8);
  const double fickle = 0.1 * ramp(tally.reverses.value(kFewSteps), 0, 0.1);
  return (obedience_of(tally) + fickle) * present * player_build(tally);
}

// Besides the class that fits best, one that plainly obeys is a player too: another of its looks,
// perhaps. A shot flies where the stick points as well, but it comes on a button.
double control_of(const ClassTally& tally, double frames, double best_fit) {
  const double obeys = obedience_of(tally) * player_build(tally) * (1 - trigger_of(tally));
  return std::max(ramp(player_fit(tally, frames) / best_fit, 0.6, 1), ramp(obeys, 0.15, 0.4));
}

Behaviour describe(const ClassTally& tally, double control, double frames) {
  const double mobile = mobility_of(tally);
  const double other = mobile * (1 - control);
  const double at_player = ramp(tally.spawns_at_player.value(kFewEvents), 0.25, 0.75) * other;
  const double on_button = ramp(trigger_of(tally), 0.15, 0.7) * other;
  const double brief = 1 - log_ramp(lifetime_of(tally), 40, 160);
  const double scarce = 1 - 0.6 * log_ramp(crowd_of(tally), 3, 8);
  const double projectile =
      brief * std::max(thinness_of(tally) * scarce * other, at_player * on_button);
  const std::array<double, kBehaviourNames.size()> values = {
      control,
      mobile,
      projectile,
      std::max(at_player * (0.4 + 0.6 * std::max(projectile, on_button)), on_button * projectile),
      kDetailWeight * at_player,
      kDetailWeight * on_button,
      kDetailWeight * tally.spawns_at_other.value(kFewEvents),
      kDetailWeight * mobile * log_ramp(std::exp(tally.speed.value()), 0.5, 24),
      kDetailWeight * log_ramp(lifetime_of(tally), 3, 1000),
      kDetailWeight * log_ramp(crowd_of(tally), 1, 32),
      kDetailWeight * mobile * ramp(tally.reverses.value(kFewSteps), 0, 0.2),
      kDetailWeight * tally.wraps.value(kFewEvents),
      kDetailWeight * tally.ends_at_other.value(kFewEvents),
      kDetailWeight * log_ramp(tally.ends_others.hits / frames, 0.001, 0.1)};

  // Three decimals keep game files short and their diffs quiet.
  Behaviour behaviour;
  for (std::size_t i = 0; i < values.size(); ++i) {
    behaviour.emplace(kBehaviourNames[i], static_cast<float>(std::round(values[i] * 1000) / 1000));
  }
  return behaviour;
}

std::map<std::string, Behaviour> measure_all(std::span<const Tracks> clips) {
  Tallies tallies;
  std::vector<std::vector<Motion>> motions;
  double frames = 1;
  for (const Tracks& clip : clips) {
    tally_own_motion(clip, motions.emplace_back(motions_of(clip)), tallies);
    frames += clip.frames;
  }

  std::string player;
  double best_fit = kLeastPlayerFit;
  for (const auto& [name, tally] : tallies) {
    if (player_fit(tally, frames) <= best_fit) continue;
    best_fit = player_fit(tally, frames);
    player = name;
  }
  for (std::size_t i = 0; i < clips.size(); ++i) {
    tally_meetings(clips[i], motions[i], player, tallies);
  }

  std::map<std::string, Behaviour> measures;
  for (const auto& [name, tally] : tallies) {
    measures.emplace(name, describe(tally, control_of(tally, frames, best_fit), frames));
  }
  return measures;
}

}  // namespace
}  // namespace behaviour

std::span<const std::string_view> behaviour_names() { return behaviour::kBehaviourNames; }

std::map<std::string, Behaviour> measure_behaviour(std::span<const Tracks> clips) {
  return behaviour::measure_all(clips);
}

}  // namespace ludovec::rules
