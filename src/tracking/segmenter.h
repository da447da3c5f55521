// Finds what a frame shows besides its backdrop.
#pragma once

#include <vector>

#include "tracking/backdrop.h"
#include "tracking/frame_scan.h"

namespace ludovec::tracking {

struct Segments {
  std::vector<int> fixtures;  ///< Those of the backdrop's that are there.
  Blobs figures;
  /// Bulges of the ground: scenery that has changed, or a sprite touching a wall of its own ink.
  Blobs bulges;
};

/// One object serves frame after frame of a reel, on one thread.
class Segmenter {
 public:
  explicit Segmenter(const Reel& reel) : scan_(reel), expected_(reel.width, reel.height) {}

  Segments segment(int frame, const Backdrop& backdrop, Point camera);

 private:
  [[nodiscard]] bool shows(const Fixture& fixture, const Plane& ground) const;
  /// Whether a patch is long, but too thin to be ground.
  [[nodiscard]] bool is_beam(Box box) const;
  [[nodiscard]] bool is_too_large(Box box) const;
  /// Takes from `figures_` the upright lines that make blobs just `found` in them too large, and so
  /// frees what hangs on those. Returns whether there were any.
  bool cut_threads(const Blobs& found);
  [[nodiscard]] bool on_plain_ground(const Run& run) const;
  void append_unexpected(const Run& run, std::vector<Run>& runs) const;

  FrameScan scan_;
  Plane expected_;  ///< The backdrop, with the fixtures that are there.
  Regions regions_;
  std::vector<Run> figures_;
  std::vector<Run> bulges_;
};

}  // namespace ludovec::tracking
