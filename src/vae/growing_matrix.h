// A large matrix that threads fill from the top. Each stretch of rows gets its memory just before
// it is written: to map and clear it all first would take a third as long as the network does.
#pragma once

#include <mutex>
#include <utility>

#include "ludovec/matrix.h"
#include "vae/grid.h"

namespace ludovec::vae {

class GrowingMatrix {
 public:
  GrowingMatrix(std::size_t rows, std::size_t columns);

  /// Rows `begin` to `end`, without padding, for one thread to fill. Each row is claimed once.
  View claim(std::size_t begin, std::size_t end);

  Matrix finish() && { return std::move(matrix_); }

 private:
  Matrix matrix_;
  float* first_ = nullptr;
  std::mutex mutex_;
};

}  // namespace ludovec::vae
