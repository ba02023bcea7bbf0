// Principal components. Many columns are first narrowed to a few directions by subspace iteration
// (Halko, Martinsson and Tropp, 2011), so that the cost is linear in the number of columns.
#include "analysis/projection.hpp"
#include "base/hash.hpp"
#include "base/simd.hpp"
#include "base/symmetric_eigen.hpp"

#include <cmath>

namespace coppice {
namespace {

using Vector = std::span<const double>;

double dot(Vector a, Vector b) {
  simd::F64 even{};
  simd::F64 odd{};
  std::size_t i = 0;
  for (; i + 4 <= a.size(); i += 4) {
    even += simd::load<simd::F64>(&a[i]) * simd::load<simd::F64>(&b[i]);
    odd += simd::load<simd::F64>(&a[i + 2]) * simd::load<simd::F64>(&b[i + 2]);
  }
  double sum = (even[0] + odd[0]) + (even[1] + odd[1]);
  for (; i < a.size(); ++i) {
    sum += a[i] * b[i];
  }
  return sum;
}

void add_scaled(std::span<double> to, Vector vector, double factor) {
  for (std::size_t i = 0; i < to.size(); ++i) {
    to[i] += factor * vector[i];
  }
}

Matrix zeros(std::size_t rows, std::size_t columns) {
  return {std::vector<double>(rows * columns), columns};
}

/// The points less their mean, one at a time.
class Centred {
public:
  explicit Centred(const Points& points)
      : points_(&points), mean_(points.coordinates.columns), row_(mean_.size()) {
    // Summing differences from one point keeps the digits that a large offset would take.
    const Vector first = points.coordinates.row(0);
    const double rows = points.placed_row_count();
    std::vector<double> shift(first.size());
    mean_.assign(first.begin(), first.end());
    for (Index point = 0; point < points.size(); ++point) {
      add_scaled(shift, (*this)(point), points.multiplicity[point] / rows);
    }
    add_scaled(mean_, shift, 1);
  }

  /// Lasts until the next call.
  Vector operator()(Index point) {
    const Vector row = points_->coordinates.row(point);
    for (std::size_t i = 0; i < row.size(); ++i) {
      row_[i] = row[i] - mean_[i];
    }
    return row_;
  }

private:
  const Points* points_;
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
      add_scaled(row, basis.row(j % i), -dot(row, basis.row(j % i)));
    }
    const double length = std::sqrt(dot(row, row));
    for (double& value : row) {
      value = length > 1e-13 ? value / length : 0;
    }
  }
}

/// Orthonormal directions that nearly span the leading components.
Matrix leading_subspace(const Points& points, Centred& centred, Run& run) {
  constexpr std::size_t directions = 8;
  constexpr int iterations = 7;
  constexpr std::size_t sampled_cells = 50'000;
  const std::size_t columns = points.coordinates.columns;
  Matrix basis = zeros(directions, columns);
  for (std::size_t i = 0; i < basis.values.size(); ++i) {
    basis.values[i] = static_cast<double>(mix(i)) * 0x1p-64 - 0.5;
  }
  for (int iteration = 1; iteration <= iterations; ++iteration) {
    // The last pass takes every point, so that a small group far out is not missed.
    const std::size_t count = iteration < iterations ? 500 + sampled_cells / columns : no_index;
    Matrix next = zeros(directions, columns);
    for (const Index point : sample_points(points, count)) {
      const Vector row = centred(point);
      for (std::size_t i = 0; i < directions; ++i) {
        add_scaled(next.row(i), row, points.multiplicity[point] * dot(row, basis.row(i)));
      }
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
  const std::size_t size = narrowed ? basis.rows() : columns;

  Matrix scatter = zeros(size, size);
  std::vector<double> scores(size);
  double total = 0;
  for (Index point = 0; point < points.size(); ++point) {
    Vector row = centred(point);
    const double weight = points.multiplicity[point];
    total += weight * dot(row, row);
    if (narrowed) {
      for (std::size_t i = 0; i < size; ++i) {
        scores[i] = dot(row, basis.row(i));
      }
      row = scores;
    }
    for (std::size_t i = 0; i < size; ++i) {
      add_scaled(scatter.row(i), row, weight * row[i]);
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
  for (std::size_t side = 0; side < std::min<std::size_t>(size, 2); ++side) {
    const Vector vector = pairs.vectors.row(side);
    for (std::size_t i = 0; i < size; ++i) {
      if (narrowed) {
        add_scaled(directions.row(side), basis.row(i), vector[i]);
      } else {
        directions.row(side)[i] = vector[i];
      }
    }
    projection.shares[side] = std::max(pairs.values[side], 0.0);
  }
  run.for_chunks(points.size(), Run::light, [&](std::size_t begin, std::size_t end, unsigned) {
    Centred own = centred;
    for (std::size_t point = begin; point < end; ++point) {
      const Vector row = own(static_cast<Index>(point));
      projection.plane[0][point] = points.unit * dot(row, directions.row(0));
      projection.plane[1][point] = points.unit * dot(row, directions.row(1));
    }
  });
  return projection;
}

} // namespace coppice
