// What a view looks like without its entities, and the entities that mostly stand in it.
#pragma once

#include <optional>
#include <vector>

#include "tracking/grain.h"
#include "tracking/reel.h"
#include "tracking/views.h"

namespace ludovec::tracking {

enum class Build : std::uint8_t {
  kFree,   ///< Drawn on the ground, like any sprite.
  kBrick,  ///< One cell of a bar that is eaten away.
  kWall,   ///< A straight stretch of the scenery.
};

/// A thing with a place of its own. Looking for it there parts it from whatever passes over it.
struct Fixture {
  /// A pixel that must, or must not, have an ink.
  struct Probe {
    int offset = 0;  ///< Into the screen.
    Ink ink = 0;
  };

  Point at;
  Plane picture;
  Build build = Build::kFree;
  std::vector<Probe> body;
  std::vector<Probe> rim;  ///< Where its own ink would show that it has moved or grown.
};

Fixture make_fixture(Plane picture, Point at, Build build, Point screen);

struct Backdrop {
  Point origin;  ///< Of `plane`, in the world.
  Plane plane;
  std::vector<Fixture> fixtures;  ///< None where the view scrolls.
  std::optional<Grain> grain;     ///< If the view is noisy.
};

/// `camera` has the screen's corner for each frame of the reel.
Backdrop learn_backdrop(const Reel& reel, const View& view, std::span<const Point> camera,
                        bool noisy);

/// Whether frame after frame of `view` is strewn with single pixels that belong to no recurring
/// shape.
bool is_noisy(const Reel& reel, const View& view, std::span<const Point> camera);

}  // namespace ludovec::tracking
