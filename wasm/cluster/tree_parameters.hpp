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

/// `k` as given, or else the number of stable clusters in the clustering's tree, with a notice.
/// Sets it in `resolved`. Refuses a `k` that would part rows at distance 0.
Index resolve_cluster_count(Clustering& clustering, const Points& points);

} // namespace coppice
