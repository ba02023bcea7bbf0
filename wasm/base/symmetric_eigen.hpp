#pragma once

#include "base/matrix.hpp"

namespace coppice {

struct EigenPairs {
  /// Largest first.
  std::vector<double> values;
  /// Row i is the unit vector of `values[i]`, with its largest entry positive.
  Matrix vectors;
};

/// The eigenvalues and eigenvectors of a symmetric matrix, in O(n^3).
EigenPairs symmetric_eigen(const Matrix& symmetric);

} // namespace coppice
