#include "tracking/plane.h"

namespace ludovec::tracking {

void append_runs(const Plane& plane, std::vector<Run>& runs) {
  for (int y = 0; y < plane.height; ++y) {
    const Ink* row = plane.row(y);
    for (int x = 0, end = 0; x < plane.width; x = end) {
      while (end < plane.width && row[end] == row[x]) ++end;
      if (row[x] != kClear) runs.emplace_back(y, x, end, row[x]);
    }
  }
}

}  // namespace ludovec::tracking
