// Moves a class to another part of the screen, or gives it another size or speed.
#pragma once

#include <array>

#include "ludovec/game.h"

namespace ludovec::remixing {

struct Transform {
  struct Along {
    double stretch = 1;  ///< A place becomes `stretch` * place + `shift`.
    double shift = 0;
    double growth = 1;  ///< Of sizes.
  };
  std::array<Along, 2> axes;
  double haste = 1;  ///< Of speeds.

  [[nodiscard]] int place(int value, Axis axis) const;
  /// Nothing shrinks to no size, and nothing that moves comes to rest.
  [[nodiscard]] int size(int value, Axis axis) const;
  [[nodiscard]] int velocity(int value) const;

  [[nodiscard]] Point size(Point value) const;
  [[nodiscard]] Box area(Box value) const;
};

/// Moves `box` into `area` by the shortest way. One that is too large starts at the area's corner.
Box pushed_into(Box box, Box area);

/// The same, and cut down to fit.
Box fitted_into(Box box, Box area);

/// The numbers of a rule of the transformed class, and those of its other parts.
Rule transformed(Rule rule, const Transform& transform);
StartEntity transformed(StartEntity entity, const Transform& transform);
EntityClass transformed(EntityClass look, const Transform& transform);
ClassProfile transformed(ClassProfile profile, const Transform& transform);

}  // namespace ludovec::remixing
