#pragma once

// Flat clusters from a condensed tree, by scikit-learn's conventions. The epsilon is that of Malzer
// and Baum, "A hybrid approach to hierarchical density-based cluster selection", 2020.

#include "hierarchy/condensed_tree.hpp"

namespace coppice {

struct SelectionOptions {
  /// Takes the tree's leaves, not the clusters with the greatest total excess of mass.
  bool leaves = false;
  /// A cluster born below this weight gives way to an ancestor born above it.
  double epsilon = 0;
  /// Whether the root may be chosen.
  bool allow_single_cluster = false;
  /// Excess of mass passes over larger clusters.
  Index max_cluster_size = no_index;
};

/// For each cluster of `tree`, the chosen cluster that it is or lies within, or no_index.
std::vector<Index> select_clusters(const CondensedTree& tree, const SelectionOptions& options = {});

/// For each leaf of the dendrogram, 1 + its chosen cluster, or 0 for noise. A chosen root keeps
/// only the leaves that last down to `epsilon` or, without one, to its end.
std::vector<Label> selected_labels(const CondensedTree& tree, std::span<const Index> chosen,
                                   double epsilon = 0);

/// Gives each node labelled 0 the label that the tree's edges, shortest first, join it to first.
void assign_noise(std::span<const Edge> edges, std::span<Label> labels);

} // namespace coppice
