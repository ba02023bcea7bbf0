#include "hierarchy/condensed_tree.hpp"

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

/// A node's cluster, and 1 + the edge at which it fell away from that; 0 while it has not.
struct Place {
  Index cluster;
  Index fallen_at;
};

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
  std::vector<Place> places(sizes.size());
  for (auto edge = static_cast<Index>(edges.size()); edge-- > 0;) {
    const auto [left, right] = dendrogram.merges[edge];
    const auto [id, fallen_at] = places[leaves + edge];
    const unsigned lasting = marks[leaves + edge] & both_last;
    const Index fall = std::max(fallen_at, edge + 1);
    places[left] = {id, fall & ((lasting & left_lasts) - 1)};
    places[right] = {id, fall & (lasting / right_lasts - 1)};
    if (lasting == both_last) {
      const double weight = edges[edge].weight;
      lose(id, sizes[leaves + edge], weight);
      tree.clusters[id].is_leaf = false;
      for (const Index child : {left, right}) {
        places[child].cluster = static_cast<Index>(tree.clusters.size());
        tree.clusters.push_back({id, edge, sizes[child], true, weight, weight});
      }
    }
  }
  run.for_each(leaves, Run::light, [&](Index leaf) {
    const auto [id, fallen_at] = places[leaf];
    tree.last_cluster[leaf] = id;
    if (fallen_at > 0) {
      tree.exit[leaf] = edges[fallen_at - 1].weight;
    } else if (!leaf_weights.empty()) {
      tree.exit[leaf] = leaf_weights[leaf];
    }
  });
  for (Index leaf = 0; leaf < leaves; ++leaf) {
    lose(tree.last_cluster[leaf], sizes[leaf], tree.exit[leaf]);
  }
  return tree;
}

} // namespace coppice
