// One life of one entity, kept as the stretches for which it did not change: an hour of a maze full
// of pills is then small.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "ludovec/scene.h"
#include "tracking/plane.h"

namespace ludovec::tracking {

/// A sprite, its inset, and the size of its box.
using Pose = std::array<int, 5>;

struct Stay {
  int frame = 0;
  int length = 1;
  int sprite = 0;
  Box box;
  Point inset{};  ///< Of the sprite's corner from the box's.

  [[nodiscard]] int end() const { return frame + length; }
  /// The part of it from frame `from` up to, not including, `to`.
  [[nodiscard]] Stay part(int from, int to) const { return {from, to - from, sprite, box, inset}; }
  [[nodiscard]] Point at() const { return {box.x, box.y}; }
  [[nodiscard]] Pose pose() const { return {sprite, inset.x, inset.y, box.w, box.h}; }
  /// Moves the box, but not the sprite.
  void shift_box(Point by) {
    box = {box.x + by.x, box.y + by.y, box.w, box.h};
    inset = inset - by;
  }
};

struct Trail {
  std::vector<Stay> stays;  ///< In order, never none. Between two, the entity may be hidden.
  int cls = 0;

  [[nodiscard]] int first() const { return stays.front().frame; }
  [[nodiscard]] int end() const { return stays.back().end(); }
  /// The last stay that began by `frame`, which must not be before the first.
  [[nodiscard]] const Stay& at(int frame) const;
  /// The number of frames in which it showed.
  [[nodiscard]] int seen() const;
  /// For each of its sprites, the number of frames in which it showed.
  [[nodiscard]] std::map<int, int> sprites() const;
  /// The box round everywhere that it has been.
  [[nodiscard]] Box range() const;
  /// How far it got, in a way that a change of shape cannot feign.
  [[nodiscard]] int travel() const;
  /// Whether it goes somewhere, step by step.
  [[nodiscard]] bool roams() const;
};

/// Adds to `pieces` the parts into which the sorted `cuts` divide `trail`.
void append_pieces(Trail trail, std::span<const int> cuts, std::vector<Trail>& pieces);

/// Ends every trail at each of the sorted `cuts`; what follows becomes a new trail.
void split_at(std::vector<Trail>& trails, std::span<const int> cuts);

/// Writes a row for every frame of every trail, hidden ones included, with ids in order of birth.
void write_rows(std::vector<Trail> trails, Tracks& tracks);

}  // namespace ludovec::tracking
