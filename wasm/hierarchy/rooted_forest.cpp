#include "hierarchy/rooted_forest.hpp"

#include <algorithm>

namespace coppice {

// Leaves are peeled off in waves. Each node holds the XOR of its edges, which is the edge to its
// parent once it has become a leaf, so no adjacency lists are needed.
RootedForest root_forest(Index nodes, std::span<const Index> source, std::span<const Index> target,
                         std::span<const std::uint8_t> removed) {
  RootedForest forest{{}, std::vector<Index>(nodes), std::vector<Index>(nodes)};
  std::vector<Index> degree(nodes);
  const auto toggle = [&](Index node, Index other, Index edge) {
    forest.parent[node] ^= other;
    forest.parent_edge[node] ^= edge;
  };
  for (Index edge = 0; edge < source.size(); ++edge) {
    if (removed.empty() || removed[edge] == 0) {
      toggle(source[edge], target[edge], edge);
      toggle(target[edge], source[edge], edge);
      ++degree[source[edge]];
      ++degree[target[edge]];
    }
  }
  forest.order.reserve(nodes);
  for (Index node = 0; node < nodes; ++node) {
    if (degree[node] <= 1) {
      forest.order.push_back(node);
    }
  }
  for (std::size_t next = 0; next < forest.order.size(); ++next) {
    const Index node = forest.order[next];
    if (degree[node] == 0) {
      forest.parent[node] = forest.parent_edge[node] = no_index;
      continue;
    }
    const Index parent = forest.parent[node];
    toggle(parent, node, forest.parent_edge[node]);
    if (--degree[parent] == 1) {
      forest.order.push_back(parent);
    }
  }
  std::ranges::reverse(forest.order);
  return forest;
}

RootedForest root_forest(Index nodes, std::span<const Edge> edges) {
  std::vector<Index> source(edges.size());
  std::vector<Index> target(edges.size());
  std::ranges::transform(edges, source.begin(), &Edge::a);
  std::ranges::transform(edges, target.begin(), &Edge::b);
  return root_forest(nodes, source, target, {});
}

} // namespace coppice
