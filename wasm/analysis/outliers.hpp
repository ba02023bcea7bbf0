#pragma once

#include "metric/points.hpp"
#include "mst/spanning_tree.hpp"

namespace coppice {

struct Outliers {
  /// How many rows there are in all; the lists hold the most isolated, most isolated first.
  Index count = 0;
  std::vector<Index> rows;
  /// The length of edge at which the row first belongs to a group of `least_company` rows.
  std::vector<double> reach;
  /// That length over the median one in the row's cluster.
  std::vector<double> ratio;
};

/// Judging by a group, and not by the nearest row, keeps a few strays from hiding each other.
inline constexpr Index least_company = 5;

/// The rows whose reach is far out for their cluster: over 3 interquartile ranges above the upper
/// quartile (Tukey, 1977) or 20 times the median, and at least 1.5 times the median. The ranges are
/// on a log scale, since even the reaches in one Gaussian cloud have a long tail. Rows in no
/// cluster, or in one too small to judge by, are compared with all rows. Rows that the tree does
/// not span are not judged.
Outliers find_outliers(const Points& points, const SpanningTree& tree,
                       std::span<const Label> labels, Index most, Run& run);

} // namespace coppice
