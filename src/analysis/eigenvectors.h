// The heart of PCA, apart so that Eigen is compiled once.
#pragma once

#include "ludovec/matrix.h"

namespace ludovec::analysis {

/// One unit row for each of the `count` largest eigenvalues of a symmetric matrix, largest first;
/// fewer if the matrix is smaller.
Matrix leading_eigenvectors(const Matrix& symmetric, std::size_t count);

}  // namespace ludovec::analysis
