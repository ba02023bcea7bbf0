// The only file that includes Eigen, which is slow to compile.
#include "base/symmetric_eigen.hpp"

// Vector code sums in another order, and every build must give the same coordinates.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/Eigenvalues>

namespace coppice {

EigenPairs symmetric_eigen(const Matrix& symmetric) {
  const std::size_t size = symmetric.columns;
  const auto n = static_cast<Eigen::Index>(size);
  EigenPairs pairs{std::vector<double>(size), {std::vector<double>(size * size), size}};
  if (size == 0) {
    return pairs;
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
      Eigen::MatrixXd::Map(symmetric.values.data(), n, n));
  for (std::size_t i = 0; i < size; ++i) {
    const Eigen::Index ascending = n - 1 - static_cast<Eigen::Index>(i);
    const double* vector = solver.eigenvectors().col(ascending).data();
    const auto [low, high] = std::minmax_element(vector, vector + size);
    const double sign = -*low > *high ? -1 : 1;
    pairs.values[i] = solver.eigenvalues()[ascending];
    std::transform(vector, vector + size, pairs.vectors.row(i).begin(),
                   [sign](double x) { return sign * x; });
  }
  return pairs;
}

} // namespace coppice
