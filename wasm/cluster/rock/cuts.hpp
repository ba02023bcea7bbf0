#pragma once

#include "cluster/rock/merging.hpp"
#include "cluster/rock/sample.hpp"

namespace coppice::rock {

/// The clusters after the first `step` merges.
struct Cut {
  std::size_t step = 0;
  Index count = 0;
  /// Each member's cluster, from 0; no_index for a member that is set aside.
  std::vector<Index> cluster_of;
};

/// The paper's cut: every cluster counts, however small.
Cut plain_cut(Index members, std::span<const Merge> merges, std::size_t step);

/// The last step with `k` clusters of at least a tenth of an even share, or of a smaller size if
/// there is no such step. Smaller clusters are set aside, as are copies, which follow their
/// original. There are more than `k` clusters if links run out first. The sample must have at least
/// `k` distinct points.
Cut cut_without_strays(const Sample& sample, std::span<const Merge> merges, Index k);

} // namespace coppice::rock
