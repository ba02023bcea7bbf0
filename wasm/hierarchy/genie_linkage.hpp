#pragma once

#include "base/edge.hpp"
#include "base/run.hpp"

#include <span>
#include <vector>

namespace coppice {

/// The order in which Genie merges along a tree's edges.
struct GenieLinkage {
  /// The edge of each merge.
  std::vector<Index> edges;
  /// 1 for each merge that passed over a shorter edge for the sake of a smallest cluster.
  std::vector<std::uint8_t> forced;
  /// For each node but 0: the merge in which its cluster joins that of an earlier node, and that
  /// node.
  struct Join {
    Index merge;
    Index node;
  };
  std::vector<Join> joins;

  /// Each node's cluster, from 1, when `k` remain. One pass.
  std::vector<Label> labels(Index k) const;
};

/// Merges shortest first; but while the Gini index of the sizes is above `gini_threshold`, takes
/// the shortest edge that touches a smallest cluster. Edges of length 0 always go first.
/// O(n log n).
GenieLinkage genie_linkage(std::span<const Edge> edges, std::span<const Index> node_sizes,
                           double gini_threshold, Run& run);

} // namespace coppice
