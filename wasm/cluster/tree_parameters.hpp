#pragma once

// The checks and defaults that the algorithms which cut a spanning tree share.

#include "cluster/algorithm.hpp"

namespace coppice {

/// The core distance then reaches the fifth other row.
inline constexpr Index usual_min_samples = 6;

/// The least size of a cluster when none is given. It grows with the number of rows, as do the
/// clumps that come about by chance.
Index usual_min_cluster_size(Index rows);

/// `minSamples` as given, lowered to `rows` with a notice, or else `usual`. Sets it in `resolved`.
Index resolve_min_samples(Clustering& clustering, Index rows, Index usual);

/// One label a point, for a number of clusters.
using CutInto = FunctionRef<std::vector<Label>(Index k)>;

/// `k` as given; or else, with a notice, the one whose cut agrees best with the stable dense groups
/// of the clustering's tree. Sets it in `resolved`. Refuses a `k` that parts rows at distance 0.
Index resolve_cluster_count(Clustering& clustering, const Points& points, const CutInto& cut_into,
                            Run& run);

} // namespace coppice
