// Boxes and points along one axis, so that x and y share their code.
#pragma once

#include <algorithm>
#include <array>

#include "ludovec/image.h"
#include "ludovec/limits.h"
#include "ludovec/rule.h"

namespace ludovec::rules {

inline constexpr std::array kAxes = {Axis::kX, Axis::kY};

constexpr Axis across(Axis axis) { return axis == Axis::kX ? Axis::kY : Axis::kX; }
constexpr int along(Point point, Axis axis) { return axis == Axis::kX ? point.x : point.y; }
constexpr int& component(Point& point, Axis axis) { return axis == Axis::kX ? point.x : point.y; }
constexpr int low_edge(Box box, Axis axis) { return axis == Axis::kX ? box.x : box.y; }
constexpr int length(Box box, Axis axis) { return axis == Axis::kX ? box.w : box.h; }
constexpr int high_edge(Box box, Axis axis) { return low_edge(box, axis) + length(box, axis); }
constexpr int centre(Box box, Axis axis) { return low_edge(box, axis) + length(box, axis) / 2; }
constexpr int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

constexpr Aspect motion_aspect(Axis axis) {
  return axis == Axis::kX ? Aspect::kMoveX : Aspect::kMoveY;
}
constexpr bool is_motion(Aspect aspect) {
  return aspect == Aspect::kMoveX || aspect == Aspect::kMoveY;
}
constexpr bool is_event(Aspect aspect) {
  return aspect == Aspect::kVanish || aspect == Aspect::kSpawn;
}
constexpr Axis axis_of(Aspect motion) { return motion == Aspect::kMoveX ? Axis::kX : Axis::kY; }

constexpr Box shifted(Box box, Point by) { return {box.x + by.x, box.y + by.y, box.w, box.h}; }
constexpr Point displacement(Box from, Box to) { return {to.x - from.x, to.y - from.y}; }

constexpr Box within_limits(Box box) {
  box.x = std::clamp(box.x, -limits::kCoordinate, limits::kCoordinate);
  box.y = std::clamp(box.y, -limits::kCoordinate, limits::kCoordinate);
  return box;
}

/// The smallest box that holds both.
constexpr Box enclosing(Box a, Box b) {
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.w, b.x + b.w) - x, std::max(a.y + a.h, b.y + b.h) - y};
}

constexpr int gap_along(Box a, Box b, Axis axis) {
  return std::max(low_edge(a, axis) - high_edge(b, axis), low_edge(b, axis) - high_edge(a, axis));
}

/// Pixels between two boxes: 0 where they touch, negative where they overlap.
constexpr int gap_between(Box a, Box b) {
  return std::max(gap_along(a, b, Axis::kX), gap_along(a, b, Axis::kY));
}

}  // namespace ludovec::rules
