#include "hierarchy/condensed_tree.hpp"

namespace coppice {
namespace {

/// For each node, the least weight at which some part of it is large; infinity for a small node.
std::vector<double> large_from(const Dendrogram& dendrogram, std::span<const Edge> edges,
                               Index min_cluster_size, std::span<const double> leaf_weights) {
  const Index leaves = dendrogram.leaf_count();
  std::vector<double> from(dendrogram.sizes.size(), infinity);
  for (Index node = 0; node < from.size(); ++node) {
    if (dendrogram.sizes[node] < min_cluster_size) {
      continue;
    }
    if (node < leaves) {
      from[node] = leaf_weights.empty() ? 0 : leaf_weights[node];
    } else {
      const auto [left, right] = dendrogram.merges[node - leaves];
      from[node] = std::min({edges[node - leaves].weight, from[left], from[right]});
    }
  }
  return from;
}

} // namespace

CondensedTree condense(const Dendrogram& dendrogram, std::span<const Edge> edges,
                       Index min_cluster_size, std::span<const double> leaf_weights) {
  const Index leaves = dendrogram.leaf_count();
  const std::vector<Index>& sizes = dendrogram.sizes;
  const double longest = edges.empty() || edges.back().weight == 0 ? 1 : edges.back().weight;
  CondensedTree tree{{{no_index, no_index, sizes.back(), true, infinity, infinity, 0}}, {}, {}};
  const auto lose = [&](Index id, Index size, double weight) {
    CondensedTree::Cluster& cluster = tree.clusters[id];
    cluster.stability += size * (longest / weight - longest / cluster.birth);
    cluster.death = weight;
  };

  // Downwards, a node's entry in `level` turns from `large_from` into the weight at which it fell
  // away, or into `held` while it is still the body of its cluster.
  constexpr double held = -1;
  std::vector<double> level = large_from(dendrogram, edges, min_cluster_size, leaf_weights);
  std::vector<Index> cluster_of(sizes.size());
  level.back() = held;
  for (auto edge = static_cast<Index>(edges.size()); edge-- > 0;) {
    const auto [left, right] = dendrogram.merges[edge];
    const Index id = cluster_of[left] = cluster_of[right] = cluster_of[leaves + edge];
    if (level[leaves + edge] != held) {
      level[left] = level[right] = level[leaves + edge];
      continue;
    }
    const double weight = edges[edge].weight;
    const bool splits = level[left] < weight && level[right] < weight;
    for (const Index child : {left, right}) {
      level[child] = level[child] < weight ? held : weight;
      if (splits || level[child] != held) {
        lose(id, sizes[child], weight);
      }
      if (splits) {
        tree.clusters[id].is_leaf = false;
        cluster_of[child] = static_cast<Index>(tree.clusters.size());
        tree.clusters.push_back({id, edge, sizes[child], true, weight, weight, 0});
      }
    }
  }
  for (Index leaf = 0; leaf < leaves; ++leaf) {
    if (level[leaf] == held) {
      level[leaf] = leaf_weights.empty() ? 0 : leaf_weights[leaf];
      lose(cluster_of[leaf], sizes[leaf], level[leaf]);
    }
  }
  cluster_of.resize(leaves);
  level.resize(leaves);
  tree.last_cluster = std::move(cluster_of);
  tree.exit = std::move(level);
  return tree;
}

} // namespace coppice
