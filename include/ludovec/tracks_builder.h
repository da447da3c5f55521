// Makes Tracks out of loose rows, in any order, such as those of a table or of another detector.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "ludovec/scene.h"

namespace ludovec {

struct TrackRow {
  int frame = 0;
  std::string_view id;  ///< Empty for a detection.
  std::string_view cls;
  Box box;
  bool hud = false;
  float confidence = 1;  ///< Orders the detections of a frame, surest first.
  Point camera;
  int scene = 0;  ///< A frame whose scene differs from that of the frame before is a cut.
};

/// The result does not depend on the order of the rows.
class TracksBuilder {
 public:
  /// `source` names the rows in errors; its stem names the clip.
  explicit TracksBuilder(std::string source);
  ~TracksBuilder();

  void add(const TrackRow& row);
  Tracks finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ludovec
