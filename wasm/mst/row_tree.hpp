#pragma once

#include "metric/points.hpp"
#include "mst/spanning_tree.hpp"

namespace coppice {

/// A spanning tree as users get it: over rows, shortest edge first. A point stands at its first
/// row, and each of its copies hangs from there by an edge that `is_copy` marks.
struct RowTree {
  std::vector<Index> source;
  std::vector<Index> target;
  std::vector<double> weight;
  std::vector<std::uint8_t> is_copy;

  std::size_t size() const { return weight.size(); }
};

/// The edges of `tree` keep their order. If it spans only some points, the others' rows stay out.
RowTree row_tree(const Points& points, const SpanningTree& tree, Run& run);

} // namespace coppice
