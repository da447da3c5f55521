// Matrices laid out for the kernels: aligned, with each row padded to whole vectors.
#pragma once

#include <cstddef>
#include <vector>

namespace ludovec::vae {

/// Floats in the widest vector, which is also a cache line.
inline constexpr std::size_t kLanes = 16;

constexpr std::size_t padded(std::size_t count) { return (count + kLanes - 1) / kLanes * kLanes; }

/// A rectangle of a Grid. Kernels may touch each row up to padded(columns).
template <typename Float>
struct Window {
  Float* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t stride = 0;

  [[nodiscard]] Float* row(std::size_t i) const { return data + i * stride; }
  [[nodiscard]] Window slice(std::size_t first_row, std::size_t count) const {
    return {row(first_row), count, columns, stride};
  }
  /// Only the left side of a product may begin at a column that is no multiple of kLanes.
  [[nodiscard]] Window band(std::size_t first_column, std::size_t count) const {
    return {data + first_column, rows, count, stride};
  }
  operator Window<const Float>() const { return {data, rows, columns, stride}; }
};

template <typename Float>
Window(Float*, std::size_t, std::size_t, std::size_t) -> Window<Float>;

using View = Window<float>;
using ConstView = Window<const float>;

/// Starts as zeros. Its rows too are padded to a multiple of kLanes, unless there is only one.
class Grid {
 public:
  Grid() = default;
  Grid(std::size_t rows, std::size_t columns)
      : rows_(rows),
        columns_(columns),
        stride_(stride_for(columns)),
        lines_((rows > 1 ? padded(rows) : rows) * stride_ / kLanes) {}

  static Grid like(const Grid& other) { return {other.rows_, other.columns_}; }

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }

  View view() { return {reinterpret_cast<float*>(lines_.data()), rows_, columns_, stride_}; }
  [[nodiscard]] ConstView view() const {
    return {reinterpret_cast<const float*>(lines_.data()), rows_, columns_, stride_};
  }
  float* row(std::size_t i) { return view().row(i); }
  [[nodiscard]] const float* row(std::size_t i) const { return view().row(i); }

 private:
  struct alignas(kLanes * sizeof(float)) Line {
    float values[kLanes];
  };

  // An odd number of cache lines, so that a walk down a column uses every set of the cache.
  static std::size_t stride_for(std::size_t columns) { return padded(columns) | kLanes; }

  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::size_t stride_ = 0;
  std::vector<Line> lines_;
};

}  // namespace ludovec::vae
