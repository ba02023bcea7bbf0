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

/// For each label from 0 to the greatest.
struct Modes {
  /// The commonest code, the lowest among equals; -1 where a cluster has none.
  std::vector<std::int32_t> codes;
  /// Its share of the cluster's rows that have a code; NaN likewise.
  std::vector<double> shares;
};

/// Row i has `codes[i]`, which is negative where missing, and `labels[i]`. Linear.
Modes cluster_modes(std::span<const std::int32_t> codes, std::span<const Label> labels);

/// Adds whole turns to longitudes in degrees, so that each cluster's lie within half a turn of
/// their mean direction, itself in -180..180. Their moments are then right across the date line.
void unwrap_longitudes(std::span<double> longitudes, std::span<const Label> labels);

} // namespace coppice
