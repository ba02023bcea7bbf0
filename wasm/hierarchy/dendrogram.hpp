#pragma once

#include "base/edge.hpp"

#include <span>
#include <vector>

namespace coppice {

/// The order in which a tree's edges, shortest first, join its leaves (single linkage). Nodes below
/// `leaf_count()` are the leaves; node `leaf_count() + i` is made by edge i, so children come
/// before their parents.
///
///       +--4--+      edges: (0, 1), then (1, 2)
///     +-3-+   |      merges[0] = {0, 1} is node 3
///     0   1   2      merges[1] = {3, 2} is node 4
struct Dendrogram {
  /// `left` holds the edge's end `a`, and `right` its end `b`.
  struct Merge {
    Index left;
    Index right;
  };
  std::vector<Merge> merges;
  /// For each node, the sum of its leaves' sizes.
  std::vector<Index> sizes;

  Index leaf_count() const { return static_cast<Index>(sizes.size() - merges.size()); }
  Index root() const { return static_cast<Index>(sizes.size() - 1); }
};

/// `edges` form a tree or forest over as many leaves as there are `leaf_sizes`. Near-linear.
Dendrogram make_dendrogram(std::span<const Edge> edges, std::span<const Index> leaf_sizes);

} // namespace coppice
