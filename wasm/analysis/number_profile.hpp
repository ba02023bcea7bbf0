#pragma once

#include "analysis/cluster_range.hpp"
#include "base/run.hpp"

namespace coppice {

/// How one cluster's values in a column of numbers compare with those of all other rows.
struct NumberContrast {
  /// Rows that have a value. With none in the cluster, the figures are NaN.
  double count, other_count;
  /// `other_median` is NaN if no other row has a value.
  double median, other_median;
  /// The closed range in which the cluster's share most exceeds the others' share. An end is
  /// infinite where the range is open; both are where no range is more the cluster's than theirs.
  double low, high;
  /// The shares of the cluster's values, and of the others', in that range.
  double share, other_share;
  /// See `strength_of`.
  double strength;
};

struct NumberProfile {
  std::vector<NumberContrast> contrasts;
  /// The span of the histograms. It leaves out far outliers, which fall in the outer bins.
  double from, to;
  /// `bins` counts for all rows, then for each cluster.
  std::vector<Index> histograms;
};

/// `values` and `labels` have one entry a row, NaN where missing. Exact, in O(rows + clusters).
NumberProfile profile_numbers(std::span<const double> values, std::span<const Label> labels,
                              ClusterRange range, Index bins, Run& run);

struct NumberBands {
  /// Each row's band, -1 where missing.
  std::vector<std::int32_t> codes;
  /// The least and the greatest value in each band, ascending.
  std::vector<double> low, high;
};

/// A band for each value if there are no more than `most_values`; else up to `bands` bands with
/// about equal numbers of rows. Equal values share a band.
NumberBands band_numbers(std::span<const double> values, Index most_values, Index bands, Run& run);

} // namespace coppice
