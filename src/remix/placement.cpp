#include "remix/placement.h"

#include <cmath>
#include <utility>

#include "remix/traits.h"
#include "rules/geometry.h"

namespace ludovec::remixing {
namespace {

// Pixel art suffers from resampling, so it keeps its size unless the screens differ by this much.
constexpr double kSmallestZoom = 1.5;

double zoom_between(const Game& donor, const Game& host) {
  const double zoom = std::sqrt(1.0 * host.width * host.height / donor.width / donor.height);
  return zoom >= kSmallestZoom || zoom <= 1 / kSmallestZoom ? zoom : 1;
}

// The screen without its borders and its score board.
Box playfield_of(const Game& game, int slot) {
  Box field = area_of(game, slot);
  for (int cls = 0; std::cmp_less(cls, game.classes.size()); ++cls) {
    if (game.classes[cls].hud || game.profiles[cls].states.empty()) continue;
    field = rules::enclosing(field, area_of(game, cls));
  }
  return field;
}

// A shot flies as far as the one it replaces. Anything else keeps its own room.
Box target_area(const Game& donor, int guest, const Game& host, int slot, double zoom) {
  const Box own = area_of(donor, guest);
  const Box vacant = area_of(host, slot);
  Point room = Transform{{{{.growth = zoom}, {.growth = zoom}}}}.size({own.w, own.h});
  if (is_offspring(donor, guest) || host.profiles[slot].player) {
    const Point size = usual_size(donor.profiles[guest].states);
    // Along an axis on which it hardly moves, stretching would gain nothing.
    if (own.w > 2 * size.x) room.x = std::max(vacant.w, std::min(room.x, 2 * size.x));
    if (own.h > 2 * size.y) room.y = std::max(vacant.h, std::min(room.y, 2 * size.y));
    // A player that moves along the other axis needs its room all the same.
    if (room.x <= 2 * size.x && room.y <= 2 * size.y) room = {own.w, own.h};
  }
  const Box centred = {rules::centre(vacant, Axis::kX) - room.x / 2,
                       rules::centre(vacant, Axis::kY) - room.y / 2, room.x, room.y};
  return fitted_into(centred, playfield_of(host, slot));
}

}  // namespace

Transform placement(const Game& donor, int guest, const Game& host, int slot) {
  const double zoom = zoom_between(donor, host);
  const Box from = area_of(donor, guest);
  const Box to = target_area(donor, guest, host, slot, zoom);
  Transform transform{.axes = {}, .haste = zoom};
  for (const Axis axis : rules::kAxes) {
    const double stretch = 1.0 * rules::length(to, axis) / rules::length(from, axis);
    const double shift = rules::low_edge(to, axis) - stretch * rules::low_edge(from, axis);
    transform.axes[static_cast<int>(axis)] = {stretch, shift, zoom};
  }
  return transform;
}

}  // namespace ludovec::remixing
