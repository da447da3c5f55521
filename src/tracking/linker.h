// Links what is seen in each frame into trails. It knows boxes and looks, not pixels, and so serves
// footage and tables of detections alike.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "tracking/assignment.h"
#include "tracking/motion.h"
#include "tracking/trail.h"

namespace ludovec::tracking {

struct Observation {
  int look = 0;  ///< A sprite, or a table's class.
  Box box;
  bool faint = false;  ///< Enough to carry a trail on, but not to start one.
  bool plain = false;  ///< A shot or a ball: nothing but its motion tells it from its like.
};

/// What it costs a trail, in pixels of distance, to turn from one look into another.
using Unlikeness = std::function<float(int, int)>;

class Linker {
 public:
  Linker(Point screen, Unlikeness unlikeness);

  /// Frames come in ascending order. `camera` is the screen's corner in the world.
  void link(int frame, std::span<const Observation> seen, Point camera);

  /// Ends every trail.
  void cut() { heads_.clear(); }

  /// Hands over the trails. What has been learned of how each look moves is kept for further use.
  std::vector<Trail> finish();

 private:
  /// The growing end of a trail.
  struct Head {
    int trail = 0;
    int frame = 0;  ///< When it was last seen.
    Observation last;
    Point camera;
    Velocity velocity;
    int sightings = 1;
    int steady = 0;  ///< Steps in a row at this velocity.
    int stood = 0;   ///< Frames since it last moved.
    int stride = 1;  ///< Frames between its last two sightings.
    float top_speed = 0;
    int usual_look = 0;
    int usual_lead = 1;
  };

  void link_unmoved(std::span<const Observation> seen);
  void link_moved(std::span<const Observation> seen);
  void offer(int row, const Head& head, std::span<const Observation> seen);
  [[nodiscard]] float distance(const Head& head, const Observation& to) const;
  [[nodiscard]] int gain(const Head& head, const Observation& to) const;
  void extend(Head& head, const Observation& to);

  float scale_;  ///< Of this screen, to the one that the distances are stated for.
  Unlikeness unlikeness_;
  std::vector<Trail> trails_;
  std::vector<Head> heads_;
  std::vector<Habits> habits_;  ///< For each look.

  int frame_ = 0;
  Point camera_;
  std::vector<int> by_place_;  ///< Heads, by a hash of look and place; may be stale.
  std::vector<int> unclaimed_;
  std::vector<Pairing> options_;
};

}  // namespace ludovec::tracking
