#pragma once

#include "mst/row_tree.hpp"

namespace coppice {

/// A branch of a dendrogram, from where it leaves its parent down to its own split.
struct Branch {
  /// The rows under it where it leaves its parent, including those that fall away lower down.
  Index size;
  /// The length of the edge that splits it; 0 at a tip.
  double height = 0;
  /// Its two branches, the larger first; no_index at a tip.
  Index larger = no_index, smaller = no_index;
  /// That edge's place in the tree over rows; no_index at a tip.
  Index edge = no_index;
  /// At a tip, the row at the branch's core; no_index elsewhere.
  Index row = no_index;
};

/// The single-linkage dendrogram of `tree` with at most `most_tips` tips, root first and parents
/// before their children. Of a larger one it keeps the longest edges (a quarter of the splits) and
/// the splits whose smaller side is largest. `rows` is the same tree over rows. Linear.
std::vector<Branch> main_branches(const Points& points, const SpanningTree& tree,
                                  const RowTree& rows, Index most_tips, Run& run);

} // namespace coppice
