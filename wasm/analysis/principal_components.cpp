// Principal components. Many columns are first narrowed to a few directions by subspace iteration
// (Halko, Martinsson and Tropp, 2011), so that the cost is linear in the number of columns.
#include "analysis/projection.hpp"
#include "base/hash.hpp"
#include "base/simd.hpp"
#include "base/symmetric_eigen.hpp"

#include <cmath>

namespace coppice {
namespace {

using simd::F64;
/// Here every vector and every row of a matrix has an even length, with a 0 added if need be.
using Vector = std::span<const double>;

constexpr std::size_t subspace = 8;

Matrix zeros(std::size_t rows, std::size_t columns) {
  return {std::vector<double>(rows * (columns + columns % 2)), columns + columns % 2};
}

/// The products of `vector` with so many `rows` of its length.
template <std::size_t count> std::array<double, count> dots(Vector vector, const double* rows) {
  std::array<F64, count> sums{};
  for (std::size_t i = 0; i < vector.size(); i += 2) {
    for (std::size_t row = 0; row < count; ++row) {
      sums[row] += simd::load<F64>(&vector[i]) * simd::load<F64>(rows + row * vector.size() + i);
    }
  }
  std::array<double, count> products{};
  std::ranges::transform(sums, products.begin(), [](F64 sum) { return sum[0] + sum[1]; });
  return products;
}

double dot(Vector a, Vector b) { return dots<1>(a, b.data())[0]; }

void add_scaled(double* to, Vector vector, double factor) {
  for (std::size_t i = 0; i < vector.size(); i += 2) {
    simd::store(to + i, simd::load<F64>(to + i) + factor * simd::load<F64>(&vector[i]));
  }
}

/// Adds `weight * left[i] * right` to row i.
void add_outer(Matrix& to, Vector left, Vector right, double weight) {
  for (std::size_t i = 0; i < left.size(); ++i) {
    add_scaled(&to.values[i * right.size()], right, weight * left[i]);
  }
}

/// The points less their mean, one at a time.
class Centred {
public:
  explicit Centred(const Points& points)
      : values_(points.coordinates.values.data()), columns_(points.coordinates.columns),
        mean_(zeros(1, columns_).values), row_(mean_) {
    // Summing differences from one point keeps the digits that a large offset would take.
    std::vector<double> shift = mean_;
    std::copy_n(values_, columns_, mean_.begin());
    for (Index point = 0; point < points.size(); ++point) {
      add_scaled(shift.data(), (*this)(point), points.multiplicity[point]);
    }
    add_scaled(mean_.data(), shift, 1.0 / points.placed_row_count());
  }

  /// Lasts until the next call.
  Vector operator()(Index point) {
    const double* from = values_ + point * columns_;
    for (std::size_t i = 0; i < columns_; i += 2) {
      const F64 pair = i + 1 < columns_ ? simd::load<F64>(from + i) : F64{from[i], 0};
      simd::store(&row_[i], pair - simd::load<F64>(&mean_[i]));
    }
    return row_;
  }

private:
  const double* values_;
  std::size_t columns_;
  std::vector<double> mean_;
  std::vector<double> row_;
};

/// Gram-Schmidt. A row that depends on earlier ones becomes zero.
void orthonormalise(Matrix& basis) {
  for (std::size_t i = 0; i < basis.rows(); ++i) {
    const std::span<double> row = basis.row(i);
    double largest = std::numeric_limits<double>::min();
    for (const double value : row) {
      largest = std::max(largest, std::abs(value));
    }
    for (double& value : row) {
      value /= largest;
    }
    for (std::size_t j = 0; j < 2 * i; ++j) {
      add_scaled(row.data(), basis.row(j % i), -dot(row, basis.row(j % i)));
    }
    const double length = std::sqrt(dot(row, row));
    for (double& value : row) {
      value = length > 1e-13 ? value / length : 0;
    }
  }
}

/// Orthonormal directions that nearly span the leading components.
Matrix leading_subspace(const Points& points, Centred& centred, Run& run) {
  constexpr int iterations = 7;
  constexpr std::size_t sampled_cells = 50'000;
  const std::size_t columns = points.coordinates.columns;
  Matrix basis = zeros(subspace, columns);
  for (std::size_t i = 0; i < basis.values.size(); ++i) {
    basis.values[i] = chance(i) - 0.5;
  }
  for (int iteration = 1; iteration <= iterations; ++iteration) {
    // The last pass takes every point, so that a small group far out is not missed.
    const std::size_t count = iteration < iterations ? 500 + sampled_cells / columns : no_index;
    Matrix next = zeros(subspace, columns);
    for (const Index point : sample_points(points, count)) {
      const Vector row = centred(point);
      add_outer(next, dots<subspace>(row, basis.values.data()), row, points.multiplicity[point]);
    }
    orthonormalise(next);
    basis = std::move(next);
    run.report(iteration / (iterations + 1.0));
  }
  return basis;
}

} // namespace

Projection principal_components(const Points& points, Run& run) {
  constexpr std::size_t few_columns = 32;
  run.stage("Placing rows");
  const std::size_t columns = points.coordinates.columns;
  Projection projection{{std::vector<double>(points.size()), std::vector<double>(points.size())}};
  if (columns == 0) {
    return projection;
  }
  Centred centred(points);
  const bool narrowed = columns > few_columns;
  const Matrix basis = narrowed ? leading_subspace(points, centred, run) : Matrix{};
  const std::size_t size = narrowed ? subspace : columns;

  Matrix scatter = zeros(size + size % 2, size);
  double total = 0;
  for (Index point = 0; point < points.size(); ++point) {
    const Vector row = centred(point);
    const double weight = points.multiplicity[point];
    total += weight * dot(row, row);
    if (narrowed) {
      const auto scores = dots<subspace>(row, basis.values.data());
      add_outer(scatter, scores, scores, weight);
    } else {
      add_outer(scatter, row.first(size), row, weight);
    }
  }
  if (total == 0) {
    return projection;
  }
  for (double& value : scatter.values) {
    value /= total;
  }

  const EigenPairs pairs = symmetric_eigen(scatter);
  Matrix directions = zeros(2, columns);
  for (std::size_t side = 0; side < 2; ++side) {
    const Vector vector = pairs.vectors.row(side);
    for (std::size_t i = 0; i < size; ++i) {
      if (narrowed) {
        add_scaled(directions.row(side).data(), basis.row(i), vector[i]);
      } else {
        directions.row(side)[i] = vector[i];
      }
    }
    projection.shares[side] = std::max(pairs.values[side], 0.0);
  }
  for (Index point = 0; point < points.size(); ++point) {
    const auto [x, y] = dots<2>(centred(point), directions.values.data());
    projection.plane[0][point] = points.unit * x;
    projection.plane[1][point] = points.unit * y;
  }
  return projection;
}

} // namespace coppice
