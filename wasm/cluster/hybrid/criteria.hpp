#pragma once

// The article's criteria for a partition. Each takes one label a point, from 1 without gaps, counts
// every copy of a row, and is in multiples of `Points::unit`.

#include "metric/points.hpp"

namespace coppice::hybrid {

/// Sums over the pairs of rows that share a cluster.
struct PairSums {
  double distances = 0;
  double squares = 0;
  /// The squares, each divided by its cluster's size. Under the Euclidean distance this equals the
  /// sum of squared distances to the centres, and it needs no centres.
  double squares_by_size = 0;
  /// Whether a cluster was so large that a sample of its pairs stood for them all.
  bool estimated = false;
};

/// Exact up to 4,096 points, and linear beyond.
PairSums pair_sums(const Points& points, std::span<const Label> labels, Run& run);

/// The sum of squared deviations from the clusters' means; `PairSums::squares_by_size` where
/// coordinates are not in the units of the distance.
double centre_squares(const Points& points, std::span<const Label> labels, Run& run);

} // namespace coppice::hybrid
