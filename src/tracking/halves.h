// Puts together a sprite that shows in two places: on each side of a pillar, or of the screen.
#pragma once

#include <vector>

#include "tracking/dictionary.h"

namespace ludovec::tracking {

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

  void note_end(int whole, int from, int to);
  [[nodiscard]] bool completes(const End& end, Point corner, const Detection& other) const;

  const Dictionary& dictionary_;
  int screen_width_;
  std::vector<std::vector<End>> ends_;  ///< For each sprite.
};

}  // namespace ludovec::tracking
