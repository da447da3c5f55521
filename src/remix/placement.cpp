#include "remix/placement.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "remix/traits.h"
#include "rules/geometry.h"

namespace ludovec::remixing {
namespace {

// Pixel art suffers from resampling, so it keeps its size unless the screens differ by this much.
constexpr double kSmallestZoom = 1.5;
// An area lies along an edge if the other edge is this many times as far.
constexpr int kLopsided = 3;
// A class moves along an axis if its area there is this many times its size.
constexpr int kRoomToMove = 5;
// A class gets this many times its size into the area of what it is to meet.
constexpr int kBodiesInReach = 4;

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

// A stretch of one axis.
struct Span {
  int low;
  int length;
  [[nodiscard]] int high() const { return low + length; }
};

Span span_of(Box box, Axis axis) { return {rules::low_edge(box, axis), rules::length(box, axis)}; }

// What lived along an edge of the field marks a floor or a ceiling, so its heir's room reaches from
// there towards the middle. Otherwise it lies round the same centre.
Span settled(int room, int size, Span vacant, Span field) {
  const int below = field.high() - vacant.high();
  const int above = vacant.low - field.low;
  if (above > kLopsided * below + size) {
    room = std::min(room, vacant.high() - field.low);
    return {vacant.high() - room, room};
  }
  if (below > kLopsided * above + size)
    return {vacant.low, std::min(room, field.high() - vacant.low)};
  return {vacant.low + (vacant.length - room) / 2, room};
}

// Moves `span` by as little as lets a body in it get level with one in `goal`.
Span reaching(Span span, Span goal, int body) {
  const int overlap = std::min({body, span.length, goal.length});
  span.low = std::clamp(span.low, goal.low + overlap - span.length, goal.high() - overlap);
  return span;
}

// Where the newcomer must get to play a part: to the player, as its hunter or its catch, or else
// into the range of the player's shot.
std::optional<Box> goal_of(const Game& donor, int guest, const Game& host, int slot) {
  const int player = player_of(host);
  const int shot = player_shot(host);
  if (player == kNoClass || player == slot || shot == slot || is_offspring(donor, guest))
    return std::nullopt;
  const int own_player = player_of(donor);
  const bool hunts = own_player != kNoClass && meet(donor, guest, own_player);
  return hunts || shot == kNoClass ? area_of(host, player) : range_of(host, shot);
}

Box target_area(const Game& donor, int guest, const Game& host, int slot, const Transform& zoom) {
  const Box own = area_of(donor, guest);
  const Box field = playfield_of(host, slot);
  const Point size = zoom.size(usual_size(donor.profiles[guest].states));
  // A shot flies as far as the one it replaces, and a player goes as far. Others keep their room.
  const bool inherits = is_offspring(donor, guest) || host.profiles[slot].player;
  const std::optional<Box> goal = goal_of(donor, guest, host, slot);
  const auto along = [&](Axis axis) {
    const Span vacant = span_of(area_of(host, slot), axis);
    const int body = rules::along(size, axis);
    const int room = zoom.size(rules::length(own, axis), axis);
    if (inherits && std::min(room, vacant.length) > kRoomToMove * body) return vacant;
    const Span span = settled(room, body, vacant, span_of(field, axis));
    return goal ? reaching(span, span_of(*goal, axis), kBodiesInReach * body) : span;
  };
  const Span x = along(Axis::kX);
  const Span y = along(Axis::kY);
  return fitted_into({x.low, y.low, x.length, y.length}, field);
}

}  // namespace

Transform placement(const Game& donor, int guest, const Game& host, int slot) {
  const double zoom = zoom_between(donor, host);
  const Box from = area_of(donor, guest);
  const Box to = target_area(donor, guest, host, slot, {{{{.growth = zoom}, {.growth = zoom}}}});
  Transform transform{.axes = {}, .haste = zoom};
  for (const Axis axis : rules::kAxes) {
    const double stretch = 1.0 * rules::length(to, axis) / rules::length(from, axis);
    const double shift = rules::low_edge(to, axis) - stretch * rules::low_edge(from, axis);
    transform.axes[static_cast<int>(axis)] = {stretch, shift, zoom};
  }
  return transform;
}

}  // namespace ludovec::remixing
