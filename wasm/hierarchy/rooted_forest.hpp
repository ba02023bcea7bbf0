#pragma once

#include "base/edge.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace coppice {

/// A forest in which each tree hangs from its centre (the middle of its longest path in edges).
struct RootedForest {
  /// Every node, parents before their children.
  std::vector<Index> order;
  /// For each node; no_index at a root.
  std::vector<Index> parent;
  std::vector<Index> parent_edge;
};

/// Roots the forest with edges (source[i], target[i]), without those marked in `removed`. O(nodes).
RootedForest root_forest(Index nodes, std::span<const Index> source, std::span<const Index> target,
                         std::span<const std::uint8_t> removed);

RootedForest root_forest(Index nodes, std::span<const Edge> edges);

} // namespace coppice
