// One frame of a reel, unpacked, with its ground told from what may lie on it.
#pragma once

#include <vector>

#include "tracking/reel.h"
#include "tracking/regions.h"

namespace ludovec::tracking {

/// What a run is, judged from its own frame alone.
enum class Layer : std::uint8_t {
  kGround,  ///< Part of a vast patch of one ink.
  kHole,    ///< The ground beside it, showing through something.
  kFigure,
};

/// One object serves frame after frame of a reel, and unpacks only the rows that differ.
class FrameScan {
 public:
  explicit FrameScan(const Reel& reel)
      : reel_(reel), pixels_(reel.width, reel.height), unpacked_(reel.height) {}

  void load(int frame);

  [[nodiscard]] const Plane& pixels() const { return pixels_; }
  [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
  [[nodiscard]] Layer layer(std::size_t run) const { return layers_[run]; }
  [[nodiscard]] Box patch_box(std::size_t run) const { return patches_.of(run).box; }

 private:
  void mark_holes(int first, int end, int step);

  const Reel& reel_;
  Plane pixels_;
  std::vector<const Run*> unpacked_;  ///< For each row, the runs that `pixels_` shows.
  std::vector<Run> runs_;
  std::vector<Layer> layers_;
  Regions patches_;
  std::vector<Layer> patch_layers_;
};

}  // namespace ludovec::tracking
