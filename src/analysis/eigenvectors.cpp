#include "analysis/eigenvectors.h"

#include <Eigen/Eigenvalues>
#include <algorithm>

namespace ludovec::analysis {

Matrix leading_eigenvectors(const Matrix& symmetric, std::size_t count) {
  const auto side = static_cast<Eigen::Index>(symmetric.rows);
  const Eigen::MatrixXd input =
      Eigen::Map<const Eigen::MatrixXf>(symmetric.values.data(), side, side).cast<double>();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(input);
  Matrix axes(std::min(count, symmetric.rows), symmetric.rows);
  for (std::size_t i = 0; i < axes.rows; ++i) {
    const double* column = solver.eigenvectors().data() + (symmetric.rows - 1 - i) * symmetric.rows;
    std::copy_n(column, side, axes.row(i).begin());
  }
  return axes;
}

}  // namespace ludovec::analysis
