#pragma once

#include "base/matrix.hpp"

namespace coppice {

/// Each has one row for each label from 0 to the greatest.
struct Moments {
  std::vector<Index> sizes;
  /// The mean of each column's present values; NaN where a cluster has none.
  Matrix centres;
  /// Their standard deviation, dividing by their count; NaN likewise.
  Matrix deviations;
};

/// Row i has `labels[i]` and counts `weights[i]` times, or once if that is empty. NaN is missing.
Moments cluster_moments(const Matrix& rows, std::span<const Label> labels,
                        std::span<const Index> weights = {});

/// Adds whole turns to longitudes in degrees, so that each cluster's lie within half a turn of
/// their mean direction, itself in -180..180. Their moments are then right across the date line.
void unwrap_longitudes(std::span<double> longitudes, std::span<const Label> labels);

} // namespace coppice
