#include "hierarchy/selection.hpp"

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
  // Sets unite unless both have a label. Until the last pass, a set's lowest node holds its label,
  // and each other node the complement of a lower one, so that one read from memory gives either.
  const auto find = [&](Index node) {
    Index root = node;
    while (labels[root] < 0) {
      root = ~labels[root];
    }
    while (node != root) {
      node = ~std::exchange(labels[node], static_cast<Label>(~root));
    }
    return root;
  };
  for (const Edge& edge : edges) {
    const auto [low, high] = std::minmax({find(edge.a), find(edge.b)});
    if (labels[low] == 0 || labels[high] == 0) {
      labels[low] += std::exchange(labels[high], static_cast<Label>(~low));
    }
  }
  for (Label& label : labels) {
    label = label < 0 ? labels[~label] : label;
  }
}

} // namespace coppice
