#include "metric/scaling.hpp"

#include "base/symmetric_eigen.hpp"

#include <cmath>
#include <numeric>

namespace coppice {
namespace {

/// The mean of `term(value)`, each term being at most 1 in size. Fixed point makes the sum exact,
/// and so the same in any order.
template <class Term> double exact_mean(const std::vector<double>& values, Term term) {
  constexpr double one = 0x1p61;
  std::int64_t high = 0;
  std::int64_t low = 0;
  for (const double value : values) {
    const auto fixed = static_cast<std::int64_t>(term(value) * one);
    high += fixed >> 31;
    low += fixed & 0x7fffffff;
  }
  return (static_cast<double>(high) * 0x1p31 + static_cast<double>(low)) / one /
         static_cast<double>(values.size());
}

double quantile(std::vector<double>& values, double share) {
  const double position = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
  std::nth_element(values.begin(), below, values.end());
  const double above =
      below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
  return *below + (position - std::floor(position)) * (above - *below);
}

struct Spread {
  double centre;
  double width;
};

Spread spread_of(std::vector<double>& values, Scale scale) {
  const auto [low, high] = std::ranges::minmax(values);
  const double range = high - low;
  if (range == 0 || scale == Scale::minmax) {
    return {low, range == 0 ? 1 : range};
  }
  if (scale == Scale::robust) {
    const double width = quantile(values, 0.75) - quantile(values, 0.25);
    if (width > range * 1e-100) {
      return {quantile(values, 0.5), width};
    }
  }
  const double mean = exact_mean(values, [&](double x) { return (x - low) / range; });
  const double variance = exact_mean(values, [&](double x) {
    const double deviation = (x - low) / range - mean;
    return deviation * deviation;
  });
  return {low + mean * range, std::sqrt(variance) * range};
}

} // namespace

void scale_column(Matrix& rows, std::size_t column, Scale scale,
                  const std::vector<std::uint8_t>& unplaced) {
  // Halves, so that the range of the largest doubles is still finite.
  std::vector<double> halves;
  halves.reserve(rows.rows());
  for (std::size_t row = 0; row < unplaced.size(); ++row) {
    const double value = rows.values[row * rows.columns + column];
    if (unplaced[row] == 0 && !std::isnan(value)) {
      halves.push_back(value / 2);
    }
  }
  if (halves.empty()) {
    return;
  }
  const auto [centre, width] = spread_of(halves, scale);
  for (std::size_t i = column; i < rows.values.size(); i += rows.columns) {
    rows.values[i] = (rows.values[i] / 2 - centre) / width;
  }
}

double bring_into_range(std::vector<double>& values) {
  double largest = 0;
  for (const double value : values) {
    largest = std::max(largest, std::abs(value));
  }
  // Large data is brought down no further than it must be, which keeps small gaps beside it apart.
  constexpr int highest = 480;
  const int exponent = largest == 0 ? 0 : std::ilogb(largest);
  if (exponent <= highest && exponent >= -200) {
    return 1;
  }
  const int shift = exponent > 0 ? exponent - highest : exponent;
  for (double& value : values) {
    value = std::ldexp(value, -shift);
  }
  return std::ldexp(1.0, shift);
}

void whiten(Points& points, Run& run) {
  // The columns are standardised, so their mean is 0 and one tolerance suits them all.
  const Matrix& standard = points.coordinates;
  const std::size_t columns = standard.columns;
  const double degrees = std::max(points.placed_row_count() - 1.0, 1.0);
  Matrix covariance{std::vector<double>(columns * columns), columns};
  run.for_each(columns, std::max<std::size_t>(1, columns / run.threads()), [&](std::size_t i) {
    std::vector<double> sums(columns);
    for (Index point = 0; point < points.size(); ++point) {
      const auto row = standard.row(point);
      const double weighted = row[i] * points.multiplicity[point] / degrees;
      for (std::size_t j = 0; j < columns; ++j) {
        sums[j] += weighted * row[j];
      }
    }
    std::ranges::copy(sums, covariance.row(i).begin());
  });
  const EigenPairs axes = symmetric_eigen(covariance);
  const auto rank = static_cast<std::size_t>(std::ranges::count_if(
      axes.values, [&](double variance) { return variance > axes.values[0] * 1e-12; }));
  if (rank == 0) {
    return;
  }
  Matrix white{std::vector<double>(points.size() * rank), rank};
  run.for_each(points.size(), 1024, [&](std::size_t point) {
    const auto row = standard.row(point);
    for (std::size_t axis = 0; axis < rank; ++axis) {
      white.row(point)[axis] =
          std::inner_product(row.begin(), row.end(), axes.vectors.row(axis).begin(), 0.0) /
          std::sqrt(axes.values[axis]);
    }
  });
  points.coordinates = std::move(white);
}

} // namespace coppice
