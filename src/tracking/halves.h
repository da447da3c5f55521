// Sprites of which only an end shows, or two: on each side of a pillar, or of the screen.
#pragma once

#include <vector>

#include "tracking/dictionary.h"

namespace ludovec::tracking {

/// Sets Sprite::whole for those that are one end of a commoner figure among `sprites`.
void mark_ends(Dictionary& dictionary, std::vector<int> sprites);

class HalfJoiner {
 public:
  /// Notes which sprites are the left or the right end of one of `wholes`.
  HalfJoiner(const Dictionary& dictionary, std::vector<int> wholes, int screen_width);

  /// Replaces each two ends that belong together by their whole.
  void join(std::vector<Detection>& frame) const;

 private:
  /// Where a sprite lies in a larger one.
  struct End {
    int whole = 0;
    Point at;
    bool left = false;
  };

  [[nodiscard]] bool completes(const End& end, Point corner, const Detection& other) const;

  const Dictionary& dictionary_;
  int screen_width_;
  std::vector<std::vector<End>> ends_;  ///< For each sprite.
};

}  // namespace ludovec::tracking
