#include "rules/behaviour.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "rules/behaviour_tally.h"

namespace ludovec::rules {
namespace {

// Measures that tell roles apart count in full. The others only order the classes of one role.
constexpr double kDetailWeight = 0.15;
constexpr double kFewEvents = 2;
constexpr double kFewSteps = 30;

constexpr std::array<std::string_view, 13> kBehaviourNames = {"follows_buttons",
                                                              "moves",
                                                              "projectile",
                                                              "spawns_at_player",
                                                              "spawns_on_button",
                                                              "spawns_at_other",
                                                              "speed",
                                                              "lifetime",
                                                              "crowd",
                                                              "bounces",
                                                              "wraps",
                                                              "dies_on_contact",
                                                              "kills_on_contact"};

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
  double best = 0;
  for (const Share& lag : tally.obeys) best = std::max(best, lag.value(kFewSteps));
  return best;
}

// How well a class fits the part of the player: it goes where the stick points; it is alone of its
// kind, nearly always there, moves, and is not a speck. Without inputs only the latter can be seen,
// and a player is then known by changing its mind often.
double player_fit(const ClassTally& tally, double frames) {
  if (tally.hud) return 0;
  const double alone = 1 - 0.8 * log_ramp(crowd_of(tally), 1.2, 4);
  const double present = 0.1 + 0.9 * ramp(tally.frames_seen / frames, 0, 0.8);
  const double build = 1 - 0.7 * thinness_of(tally);
  const double fickle = 0.02 + 0.08 * ramp(tally.reverses.value(kFewSteps), 0, 0.1);
  return (obedience_of(tally) + fickle) * alone * present * build * mobility_of(tally);
}

Behaviour describe(const ClassTally& tally, double control, double frames) {
  const double mobile = mobility_of(tally);
  const double other = mobile * (1 - control);
  const double at_player = ramp(tally.spawns_at_player.value(kFewEvents), 0.15, 0.6) * other;
  const double on_button = ramp(tally.spawns_on_fire.value(4 * kFewEvents), 0.1, 0.7) * other;
  const double brief = 1 - log_ramp(lifetime_of(tally), 40, 160);
  const double projectile = std::max(thinness_of(tally) * other, at_player * on_button) * brief;
  const std::array<double, kBehaviourNames.size()> values = {
      control,
      mobile,
      projectile,
      at_player * (0.4 + 0.6 * std::max(projectile, on_button)),
      2 * kDetailWeight * on_button,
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

}  // namespace

std::span<const std::string_view> behaviour_names() { return kBehaviourNames; }

std::map<std::string, Behaviour> measure_behaviour(std::span<const Tracks> clips) {
  Tallies tallies;
  std::vector<std::vector<Motion>> motions;
  double frames = 1;
  for (const Tracks& clip : clips) {
    tally_own_motion(clip, motions.emplace_back(motions_of(clip)), tallies);
    frames += clip.frames;
  }

  std::string player;
  double best_fit = 0;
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
    // A class that fits nearly as well as the best is a player too: a second sprite, perhaps.
    const double control = best_fit > 0 ? ramp(player_fit(tally, frames) / best_fit, 0.6, 1) : 0;
    measures.emplace(name, describe(tally, control, frames));
  }
  return measures;
}

}  // namespace ludovec::rules
