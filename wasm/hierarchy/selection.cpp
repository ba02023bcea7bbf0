#include "hierarchy/selection.hpp"

#include "base/union_find.hpp"

namespace coppice {
namespace {

using Marks = std::vector<std::uint8_t>;

/// Marks the clusters that are worth more than the best choice among their descendants.
Marks most_stable(const CondensedTree& tree, Index max_cluster_size) {
  Marks marks(tree.clusters.size());
  std::vector<double> best_below(tree.clusters.size());
  for (std::size_t id = marks.size(); id-- > 0;) {
    const CondensedTree::Cluster& cluster = tree.clusters[id];
    marks[id] = cluster.stability >= best_below[id] && cluster.size <= max_cluster_size ? 1 : 0;
    if (id > 0) {
      best_below[cluster.parent] += marks[id] != 0 ? cluster.stability : best_below[id];
    }
  }
  return marks;
}

/// For each cluster, the highest marked one at or above it.
std::vector<Index> highest_marked(const CondensedTree& tree, const Marks& marks) {
  std::vector<Index> highest(marks.size());
  for (Index id = 0; id < marks.size(); ++id) {
    const Index above = id == 0 ? no_index : highest[tree.clusters[id].parent];
    highest[id] = above == no_index && marks[id] != 0 ? id : above;
  }
  return highest;
}

} // namespace

std::vector<Index> select_clusters(const CondensedTree& tree, const SelectionOptions& options) {
  Marks marks(tree.clusters.size());
  if (options.leaves) {
    std::ranges::transform(tree.clusters, marks.begin(), &CondensedTree::Cluster::is_leaf);
  } else {
    marks = most_stable(tree, options.max_cluster_size);
  }
  if (!options.allow_single_cluster) {
    marks[0] = 0;
  }
  // A chosen cluster that is born too low hands its mark upwards.
  const std::vector<Index> chosen = highest_marked(tree, marks);
  Marks climbed(marks.size());
  for (std::size_t id = marks.size(); id-- > 1;) {
    const CondensedTree::Cluster& cluster = tree.clusters[id];
    const bool too_fine = climbed[id] != 0 ? cluster.birth <= options.epsilon
                                           : chosen[id] == id && cluster.birth < options.epsilon;
    if (too_fine && (cluster.parent != 0 || options.allow_single_cluster)) {
      marks[cluster.parent] = climbed[cluster.parent] = 1;
    }
  }
  return highest_marked(tree, marks);
}

std::vector<Label> selected_labels(const CondensedTree& tree, std::span<const Index> chosen,
                                   double epsilon) {
  const double root_edge = epsilon > 0 ? epsilon : tree.clusters[0].death;
  std::vector<Label> labels(tree.last_cluster.size());
  for (std::size_t leaf = 0; leaf < labels.size(); ++leaf) {
    const Index id = chosen[tree.last_cluster[leaf]];
    const bool is_noise = id == no_index || (id == 0 && tree.exit[leaf] > root_edge);
    labels[leaf] = is_noise ? 0 : static_cast<Label>(id + 1);
  }
  return labels;
}

void assign_noise(std::span<const Edge> edges, std::span<Label> labels) {
  // Only nodes without a label are united. A set's label stands at its root until the last pass.
  UnionFind sets(labels.size());
  for (const Edge& edge : edges) {
    if (labels[edge.a] != 0 && labels[edge.b] != 0) {
      continue;
    }
    Label& a = labels[sets.find(edge.a)];
    Label& b = labels[sets.find(edge.b)];
    if (a == 0 && b == 0) {
      sets.unite(edge.a, edge.b);
    } else if (a == 0 || b == 0) {
      a = b = a + b;
    }
  }
  for (Index node = 0; node < labels.size(); ++node) {
    labels[node] = labels[sets.find(node)];
  }
}

} // namespace coppice
