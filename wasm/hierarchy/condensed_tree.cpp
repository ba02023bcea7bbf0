#include "hierarchy/condensed_tree.hpp"

#include "base/buffer.hpp"

namespace coppice {
namespace {

// Whether a node is large is a toss-up to the processor, so these passes work on bits and do not
// branch on it.
constexpr unsigned left_lasts = 1;
constexpr unsigned right_lasts = 2;
constexpr unsigned both_last = left_lasts | right_lasts;
constexpr unsigned is_large = 4;

/// For each node, whether it is large, and which of its children still have a large part below its
/// weight.
std::vector<std::uint8_t> lasting_parts(const Dendrogram& dendrogram, std::span<const Edge> edges,
                                        Index min_cluster_size,
                                        std::span<const double> leaf_weights) {
  const Index leaves = dendrogram.leaf_count();
  std::vector<std::uint8_t> marks(dendrogram.sizes.size());
  std::ranges::transform(dendrogram.sizes, marks.begin(),
                         [=](Index size) { return size >= min_cluster_size ? is_large : 0; });
  Index first_tied = leaves;
  for (Index edge = 0; edge < edges.size(); ++edge) {
    const double weight = edges[edge].weight;
    first_tied = weight == edges[first_tied - leaves].weight ? first_tied : leaves + edge;
    const auto lasts = [&](Index child) -> unsigned {
      const unsigned mark = marks[child];
      if ((mark & (child < leaves ? is_large : 0)) != 0) {
        return (leaf_weights.empty() ? 0 : leaf_weights[child]) < weight ? 1 : 0;
      }
      return (mark & (child < first_tied ? is_large : both_last)) != 0 ? 1 : 0;
    };
    const auto [left, right] = dendrogram.merges[edge];
    marks[leaves + edge] |= lasts(left) * left_lasts | lasts(right) * right_lasts;
  }
  return marks;
}

/// A node's place is its cluster or, with this bit, the edge at which it fell away from that.
constexpr Index fallen = Index{1} << 31U;

} // namespace

CondensedTree condense(const Dendrogram& dendrogram, std::span<const Edge> edges,
                       Index min_cluster_size, Run& run, std::span<const double> leaf_weights) {
  const Index leaves = dendrogram.leaf_count();
  const std::vector<Index>& sizes = dendrogram.sizes;
  CondensedTree tree{{{no_index, no_index, sizes.back(), true, infinity, infinity}},
                     std::vector<Index>(leaves),
                     std::vector<double>(leaves)};
  const double longest = edges.empty() || edges.back().weight == 0 ? 1 : edges.back().weight;
  const auto lose = [&](Index id, Index size, double weight) {
    CondensedTree::Cluster& cluster = tree.clusters[id];
    cluster.stability += size * (longest / weight - longest / cluster.birth);
    if (weight < cluster.last_loss) {
      cluster.death = std::min(cluster.death, weight);
      cluster.last_loss = weight > 0 ? weight : cluster.last_loss;
    }
  };

  const std::vector<std::uint8_t> marks =
      lasting_parts(dendrogram, edges, min_cluster_size, leaf_weights);
  const Buffer<Index> places(sizes.size());
  places[dendrogram.root()] = 0;
  for (auto edge = static_cast<Index>(edges.size()); edge-- > 0;) {
    const auto [left, right] = dendrogram.merges[edge];
    const Index id = places[leaves + edge];
    const unsigned lasting = marks[leaves + edge] & both_last;
    places[left] = std::max(id, (fallen | edge) & ((lasting & left_lasts) - 1));
    places[right] = std::max(id, (fallen | edge) & (lasting / right_lasts - 1));
    if (lasting == both_last) {
      const double weight = edges[edge].weight;
      lose(id, sizes[leaves + edge], weight);
      tree.clusters[id].is_leaf = false;
      for (const Index child : {left, right}) {
        places[child] = static_cast<Index>(tree.clusters.size());
        tree.clusters.push_back({id, edge, sizes[child], true, weight, weight});
      }
    }
  }
  run.for_each(leaves, Run::light, [&](Index leaf) {
    if (const Index edge = places[leaf] ^ fallen; edge < fallen) {
      tree.last_cluster[leaf] = places[leaves + edge];
      tree.exit[leaf] = edges[edge].weight;
    } else {
      tree.last_cluster[leaf] = places[leaf];
      tree.exit[leaf] = leaf_weights.empty() ? 0 : leaf_weights[leaf];
    }
  });
  for (Index leaf = 0; leaf < leaves; ++leaf) {
    lose(tree.last_cluster[leaf], sizes[leaf], tree.exit[leaf]);
  }
  return tree;
}

} // namespace coppice
