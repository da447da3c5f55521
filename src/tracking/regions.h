// Connected regions of runs: patches of one ink, and blobs that may each be one sprite.
#pragma once

#include <span>
#include <vector>

#include "tracking/plane.h"

namespace ludovec::tracking {

/// Whether a region is too large to be an entity on a screen of this size.
bool is_vast(Box box, int area, Point screen);

/// Labels runs that are in reading order. One object serves frame after frame without allocating.
class Regions {
 public:
  struct Region {
    Box box;
    int area = 0;
  };

  /// Runs of one ink that share an edge.
  void find_patches(std::span<const Run> runs);

  /// Runs of any ink that touch, if only at a corner.
  void find_pieces(std::span<const Run> runs);

  /// Pieces with no more than a seam between them, like the bricks of a wall.
  void find_masonry(std::span<const Run> runs);

  /// Pieces, with the crumbs that lie close to them: a head, a rotor, a row of stripes.
  void find_blobs(std::span<const Run> runs);

  [[nodiscard]] const std::vector<Region>& all() const { return regions_; }
  [[nodiscard]] int label(std::size_t run) const { return labels_[run]; }
  [[nodiscard]] const Region& of(std::size_t run) const { return regions_[labels_[run]]; }

 private:
  void start(std::span<const Run> runs);
  template <typename Visit>
  void for_neighbours(std::span<const Run> runs, int rise, int reach, Visit visit) const;
  void join_within(std::span<const Run> runs, int reach);
  void number(std::span<const Run> runs);

  Sets sets_;
  std::vector<int> row_starts_;
  std::vector<int> labels_;
  std::vector<Region> regions_;
  std::vector<std::uint64_t> hashes_;
};

struct Blob {
  Box box;
  std::uint64_t hash = 0;  ///< Of its pixels, wherever they lie.
  int first_run = 0;
  int run_count = 0;
};

struct Blobs {
  std::vector<Blob> blobs;
  std::vector<Run> runs;  ///< Blob after blob.

  [[nodiscard]] Plane picture_of(const Blob& blob) const;
};

/// Groups `runs`, which are in reading order, into blobs.
Blobs gather_blobs(std::span<const Run> runs, Regions& regions);

/// One blob for each of the regions that have just been found in `runs`.
Blobs blobs_of(std::span<const Run> runs, const Regions& regions);

/// The hash that a blob has if these are its runs and its corner.
std::uint64_t hash_runs(std::span<const Run> runs, Point corner);

}  // namespace ludovec::tracking
