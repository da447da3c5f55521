// From frames to classed, linked entities.
#pragma once

#include <vector>

#include "ludovec/frames.h"
#include "ludovec/progress.h"
#include "ludovec/scene.h"

namespace ludovec {

struct TrackOptions : Framing {
  /// Classes of a learned game, whose names are given to the entities that look like them.
  std::vector<EntityClass> like;
};

/// Finds the entities in `footage`. `inputs`, if any, has one entry for each frame of the whole
/// footage; it marks episodes, and tells which class is the player.
Tracks track(FrameSource& footage, const Inputs& inputs = {}, const TrackOptions& options = {},
             const Progress& progress = {});

/// Gives ids to a table of detections, with the linker that track() uses.
Tracks link_detections(Tracks detections, const Progress& progress = {});

}  // namespace ludovec
