// How each sighting of a clip came to be where it is: the footing of the behaviour measures.
//
// Ids are trusted only so far. Tables read from a game's memory reuse an id for the next shot, and
// shuffle ids among things that stand still; sprites flicker.
#pragma once

#include <cstdint>
#include <vector>

#include "ludovec/scene.h"

namespace ludovec::rules::behaviour {

enum class Arrival : std::uint8_t {
  kPresent,  ///< There when the clip or the episode began.
  kRested,   ///< Its class had something on this very spot a moment ago.
  kMoved,
  kWrapped,  ///< Crossed from one side of the screen to the other.
  kSpawned,  ///< New, or too far from where its id last was.
};

struct Motion {
  Arrival arrival = Arrival::kPresent;
  bool ends = true;  ///< Nothing in the next frames follows on from this sighting.
  float dx = 0;      ///< Pixels a step, in the world. For a spawn, its first step.
  float dy = 0;
  std::int32_t before = -1;  ///< The row that this one follows on from.
};

/// The size of the screen. For a table, the extent of nearly all boxes: a few may lie far outside.
Point screen_of(const Tracks& clip);

/// One for each row of `clip`.
std::vector<Motion> motions_of(const Tracks& clip);

}  // namespace ludovec::rules::behaviour
