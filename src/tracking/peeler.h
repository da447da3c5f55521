// Takes known sprites off one blob, the one that explains most first.
#pragma once

#include <array>
#include <vector>

#include "tracking/dictionary.h"

namespace ludovec::tracking {

/// What keeps its form over so many places is hardly an accident.
inline constexpr int kRigidPlaces = 8;

struct Dot {
  int x = 0;
  int y = 0;
  Ink ink = 0;
};

/// A sprite that may be part of others.
struct Template {
  int id = 0;
  const Sprite* sprite = nullptr;
  std::vector<Dot> dots;
};

Template make_template(int id, const Sprite& sprite);

struct Placement {
  const Template* part = nullptr;
  Point at;
  int gain = 0;  ///< Pixels that it is the first to explain.
};

class Peeler {
 public:
  Peeler(const Sprite& blob, std::vector<const Template*> candidates);

  /// With `strict`, only sprites that come away without tearing a patch of ink.
  void peel(bool strict);

  [[nodiscard]] const std::vector<Placement>& taken() const { return taken_; }
  [[nodiscard]] const Plane& rest() const { return rest_; }
  [[nodiscard]] int left() const { return left_; }

 private:
  static constexpr int kAbreast = 16;
  static constexpr int kProbeBudget = 120'000;  // Pixel comparisons for one blob.

  void improve(const Template& part, bool strict, Placement& best);
  [[nodiscard]] bool tiles(const Sprite& block) const;
  [[nodiscard]] std::array<std::int8_t, kAbreast> misfits(const Template& part, Point at, int least,
                                                          int places) const;
  int gain_of(const Template& part, Point at, int least);
  [[nodiscard]] bool tears(const Template& part, Point at) const;

  const Sprite& blob_;
  std::vector<const Template*> candidates_;
  Plane whole_;  // Both have a clear margin past their last row.
  Plane rest_;
  int left_;
  int budget_ = kProbeBudget;
  std::vector<Placement> taken_;
};

}  // namespace ludovec::tracking
