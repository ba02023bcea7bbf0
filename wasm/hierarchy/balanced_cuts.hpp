#pragma once

#include "base/edge.hpp"

#include <span>
#include <vector>

namespace coppice {

/// A spanning tree, prepared for cuts that leave no small part. A part's size leaves out the tree's
/// leaves: a node with one edge counts one less than its own size.
class BalancedCutter {
public:
  /// `edges` must outlive the cutter. O(n).
  BalancedCutter(std::span<const Edge> edges, std::span<const Index> node_sizes);

  /// The size of the whole tree.
  Index inner_size() const { return inner_size_; }

  struct Cut {
    Index edge;
    /// The sizes of the two parts at the time of the cut.
    Index smaller;
    Index larger;
  };
  struct Parts {
    Index min_size;
    std::vector<Cut> cuts;
    /// For each node, from 1.
    std::vector<Label> labels;
  };

  /// Goes through the edges longer than 0, longest first, and cuts each that leaves both sides at
  /// least `min_size`, until there are `k` parts or no edges left. O(log n) an edge.
  Parts cut(Index k, Index min_size) const;

private:
  /// With the tree rooted and written out depth first, a node's descendants follow it.
  struct Branch {
    Index begin;
    Index count;
    Index size;
  };

  std::span<const Edge> edges_;
  std::vector<Branch> branches_;
  Index inner_size_ = 0;
};

} // namespace coppice
