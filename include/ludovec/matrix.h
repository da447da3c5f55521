// A dense table of floats, such as one latent vector for each entity.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ludovec {

/// Rows that lie in someone else's memory.
struct MatrixView {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::span<const float> values;

  [[nodiscard]] std::span<const float> row(std::size_t i) const {
    return values.subspan(i * columns, columns);
  }
};

struct Matrix {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<float> values;  ///< Row by row.

  Matrix() = default;
  Matrix(std::size_t row_count, std::size_t column_count)
      : rows(row_count), columns(column_count), values(row_count * column_count) {}

  std::span<float> row(std::size_t i) { return {values.data() + i * columns, columns}; }
  [[nodiscard]] std::span<const float> row(std::size_t i) const {
    return {values.data() + i * columns, columns};
  }
  operator MatrixView() const { return {rows, columns, values}; }
  bool operator==(const Matrix&) const = default;
};

}  // namespace ludovec
