// What a clip shows, as plain values: classes of entity, their tracks, and the buttons held.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "ludovec/image.h"

namespace ludovec {

/// One kind of thing in a game.
struct EntityClass {
  std::string name;
  bool hud = false;            ///< A score, a life or a logo: shown, but not a mechanic.
  std::vector<Image> sprites;  ///< Commonest first. Empty for classes read from a table.
  bool operator==(const EntityClass&) const = default;
};

/// One entity in one frame. Narrow fields, since an hour of footage holds tens of millions.
struct Sighting {
  static constexpr std::int32_t kNoId = -1;

  std::int32_t frame = 0;
  std::int32_t id = kNoId;   ///< One life of one entity, from 0. kNoId: a detection or a spawn.
  std::int16_t cls = 0;      ///< Index into Tracks::classes.
  std::int16_t sprite = -1;  ///< Index into the class's sprites, or -1.
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::int16_t w = 0;
  std::int16_t h = 0;

  [[nodiscard]] Box box() const { return {x, y, w, h}; }
  void set_box(Box b) {
    x = static_cast<std::int16_t>(b.x);
    y = static_cast<std::int16_t>(b.y);
    w = static_cast<std::int16_t>(b.w);
    h = static_cast<std::int16_t>(b.h);
  }
  bool operator==(const Sighting&) const = default;
};

/// What was held from each frame to the next. Empty when the clip came without inputs.
struct Inputs {
  std::vector<std::string> actions;  ///< For each frame, in capitals: "NOOP", "UPRIGHTFIRE".
  std::vector<int> episodes;         ///< For each frame.

  [[nodiscard]] bool empty() const { return actions.empty(); }
  bool operator==(const Inputs&) const = default;
};

/// The buttons in an action's name: UPRIGHTFIRE is UP, RIGHT and FIRE; "right+A" is RIGHT and A;
/// NOOP is none. A name that is not made of known buttons is one button of its own.
std::vector<std::string> buttons_of(const std::string& action);

/// The name of the action that holds these buttons: "NOOP", "UPRIGHTFIRE", "RIGHT+A".
std::string action_of(std::vector<std::string> buttons);

/// Everything known about one clip. Boxes are in screen pixels.
struct Tracks {
  std::string name;  ///< The clip's file name without its ending.
  int frames = 0;
  int width = 0;  ///< Of the screen; for a table, the extent of its boxes.
  int height = 0;
  std::vector<EntityClass> classes;
  std::vector<Sighting> rows;          ///< Sorted by frame. An id occurs at most once in a frame.
  std::vector<std::string> id_labels;  ///< Each id as a table spelled it; empty: the number itself.
  std::vector<int> cuts;      ///< Sorted frames that do not follow on from the frame before.
  std::vector<Point> camera;  ///< For each frame, the screen's corner in the world; empty: still.
  Image background;           ///< The screen without its entities; empty for a table.
  Inputs inputs;

  /// The rows of one frame.
  [[nodiscard]] std::span<const Sighting> at(int frame) const;
  bool operator==(const Tracks&) const = default;
};

/// Gives `tracks` its inputs, and a cut at each new episode. Needs one input for each frame.
void attach_inputs(Tracks& tracks, Inputs inputs);

}  // namespace ludovec
