// From reels to the sprites that each frame shows.
#pragma once

#include <vector>

#include "tracking/dictionary.h"
#include "tracking/views.h"

namespace ludovec::tracking {

class Detector {
 public:
  /// The detections in each frame of the clip's next reel.
  std::vector<std::vector<Detection>> detect(const Reel& reel);

  [[nodiscard]] const Dictionary& dictionary() const { return dictionary_; }
  [[nodiscard]] const ViewFinder& views() const { return views_; }

  /// The screen without entities, in the view that was shown longest.
  [[nodiscard]] const Plane& background() const { return background_; }

  /// For each row, the number of frames in which the ground was not as in its backdrop.
  [[nodiscard]] const std::vector<int>& unrest() const { return unrest_; }

 private:
  void keep_background(const Reel& reel, const View& view, const Backdrop& backdrop);

  Dictionary dictionary_;
  ViewFinder views_;
  std::vector<int> unrest_;
  Plane background_;
  std::size_t background_frames_ = 0;
};

}  // namespace ludovec::tracking
