// Sorts a reel's frames into views: sets of frames that show the same place in the same colours,
// and so can share a backdrop. Also yields the camera's path and the scene cuts.
#pragma once

#include <vector>

#include "tracking/reel.h"

namespace ludovec::tracking {

struct View {
  std::vector<int> frames;  ///< In the reel, ascending.
  Box world;                ///< All that the camera sees in them.
};

class ViewFinder {
 public:
  /// The views of the clip's next reel. Every frame is in one.
  std::vector<View> sort(const Reel& reel);

  /// For each frame so far, the screen's corner in the world.
  [[nodiscard]] const std::vector<Point>& camera() const { return camera_; }

  /// The frames so far at which one lasting picture gives way to another.
  [[nodiscard]] const std::vector<int>& cuts() const { return cuts_; }

 private:
  void follow_camera(const Reel& reel);
  void find_cuts(const Reel& reel);

  std::vector<Point> camera_;
  std::vector<int> cuts_;
  std::vector<Ink> settled_;  ///< A thumbnail of the last lasting picture.
  int settled_end_ = 0;
  bool scrolls_ = false;
};

}  // namespace ludovec::tracking
