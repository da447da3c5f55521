// Lives that go on under a new id. A tracker loses a ball inside a wall for a frame; taken at its
// word, the ball would die there, and another would be born.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "rules/timeline.h"

namespace ludovec::rules {

class Mends {
 public:
  explicit Mends(const Timeline& clip);

  /// The first row of the life that takes over from this last one, or Timeline::kNoRow.
  [[nodiscard]] int heir(int row) const;
  [[nodiscard]] bool is_heir(int row) const { return heirs_.contains(row); }

 private:
  std::unordered_map<int, int> heir_of_;
  std::unordered_set<int> heirs_;
};

}  // namespace ludovec::rules
