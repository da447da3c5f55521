// The camera's path, from a table of detections alone.
#pragma once

#include <vector>

#include "ludovec/scene.h"

namespace ludovec::tracking {

/// For each frame, the screen's corner in the world. Empty if the camera seems to stand still.
std::vector<Point> estimate_camera(const Tracks& detections);

}  // namespace ludovec::tracking
