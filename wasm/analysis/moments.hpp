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

} // namespace coppice
