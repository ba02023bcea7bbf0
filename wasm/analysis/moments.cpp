#include "analysis/moments.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace coppice {

Moments cluster_moments(const Matrix& rows, std::span<const Label> labels,
                        std::span<const Index> weights) {
  const std::size_t clusters = labels.empty() ? 1 : std::ranges::max(labels) + 1;
  const std::size_t cells = clusters * rows.columns;
  const auto weight_of = [&](std::size_t row) { return weights.empty() ? 1 : weights[row]; };
  const auto for_each_value = [&](auto use) {
    for (std::size_t row = 0; row < labels.size(); ++row) {
      std::size_t cell = labels[row] * rows.columns;
      for (const double value : rows.row(row)) {
        if (!std::isnan(value)) {
          use(cell, value, weight_of(row));
        }
        ++cell;
      }
    }
  };

  Moments moments{std::vector<Index>(clusters),
                  {std::vector<double>(cells), rows.columns},
                  {std::vector<double>(cells), rows.columns}};
  for (std::size_t row = 0; row < labels.size(); ++row) {
    moments.sizes[labels[row]] += weight_of(row);
  }
  // Sums are taken in units of a power of two near each cell's largest value, so none overflows.
  std::vector<double> counts(cells);
  std::vector<double> units(cells, std::numeric_limits<double>::min());
  for_each_value([&](std::size_t cell, double value, double weight) {
    counts[cell] += weight;
    units[cell] = std::max(units[cell], std::abs(value));
  });
  for (double& unit : units) {
    unit = std::ldexp(1.0, std::ilogb(unit));
  }
  std::vector<double>& means = moments.centres.values;
  std::vector<double>& spreads = moments.deviations.values;
  for_each_value([&](std::size_t cell, double value, double weight) {
    means[cell] += weight * (value / units[cell]);
  });
  std::ranges::transform(means, counts, means.begin(), std::divides{});
  for_each_value([&](std::size_t cell, double value, double weight) {
    const double offset = value / units[cell] - means[cell];
    spreads[cell] += weight * offset * offset;
  });
  for (std::size_t cell = 0; cell < cells; ++cell) {
    means[cell] *= units[cell];
    spreads[cell] = std::sqrt(spreads[cell] / counts[cell]) * units[cell];
  }
  return moments;
}

Modes cluster_modes(std::span<const std::int32_t> codes, std::span<const Label> labels) {
  const std::size_t clusters = std::ranges::max(labels) + 1;
  // The rows of each code are chained, so that no table of all clusters by all codes is needed.
  std::vector<Index> first(std::ranges::max(codes) + 1, no_index);
  std::vector<Index> next(codes.size());
  std::vector<double> present(clusters);
  for (Index row = 0; row < codes.size(); ++row) {
    if (codes[row] >= 0) {
      next[row] = std::exchange(first[codes[row]], row);
      ++present[labels[row]];
    }
  }
  Modes modes{std::vector<std::int32_t>(clusters, -1), std::vector<double>(clusters)};
  std::vector<std::pair<std::size_t, double>> tallies(clusters);
  for (std::size_t code = 0; code < first.size(); ++code) {
    for (Index row = first[code]; row != no_index; row = next[row]) {
      auto& [counted, count] = tallies[labels[row]];
      count = std::exchange(counted, code) == code ? count + 1 : 1;
      if (count > modes.shares[labels[row]]) {
        modes.shares[labels[row]] = count;
        modes.codes[labels[row]] = static_cast<std::int32_t>(code);
      }
    }
  }
  std::ranges::transform(modes.shares, present, modes.shares.begin(), std::divides{});
  return modes;
}

void unwrap_longitudes(std::span<double> longitudes, std::span<const Label> labels) {
  constexpr double radians = std::numbers::pi / 180;
  Matrix directions{{}, 2};
  for (const double longitude : longitudes) {
    directions.values.push_back(std::sin(longitude * radians));
    directions.values.push_back(std::cos(longitude * radians));
  }
  const Matrix means = cluster_moments(directions, labels).centres;
  for (std::size_t row = 0; row < labels.size(); ++row) {
    const std::span<const double> mean = means.row(labels[row]);
    longitudes[row] +=
        360 * std::round((std::atan2(mean[0], mean[1]) / radians - longitudes[row]) / 360);
  }
}

} // namespace coppice
