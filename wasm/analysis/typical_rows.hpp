#pragma once

#include "analysis/cluster_range.hpp"
#include "metric/points.hpp"

namespace coppice {

/// For each cluster of `range`, a row with a small total distance to the cluster's rows: the medoid
/// itself up to 90 distinct rows, and an estimate of it above. `labels` has one entry a row.
std::vector<Index> typical_rows(const Points& points, std::span<const Label> labels,
                                ClusterRange range, Run& run);

} // namespace coppice
