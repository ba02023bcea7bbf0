#pragma once

// Campello, Moulavi and Sander, "Density-based clustering based on hierarchical density estimates",
// 2013. Levels are kept as edge weights; the paper's density is their reciprocal.

#include "base/run.hpp"
#include "hierarchy/dendrogram.hpp"

namespace coppice {

/// A dendrogram in which only splits into two large parts count; smaller parts merely fall away.
struct CondensedTree {
  struct Cluster {
    /// no_index for the root.
    Index parent;
    /// The edge whose removal made it; no_index for the root.
    Index edge;
    /// At birth.
    Index size;
    bool is_leaf;
    /// The weights at which it appears (infinity for the root), and splits or vanishes.
    double birth;
    double death;
    /// Its excess of mass, in units of 1 / (longest edge). Infinite if it lasts down to weight 0.
    double stability = 0;
    /// The least weight above 0 at which it loses anything; its birth if there is none.
    double last_loss = birth;
  };
  /// The root first, then by decreasing birth, siblings side by side.
  std::vector<Cluster> clusters;
  /// For each of the dendrogram's leaves: its last cluster, and the weight at which it leaves that.
  std::vector<Index> last_cluster;
  std::vector<double> exit;
};

/// `dendrogram` is that of the spanning tree `edges`. A leaf of at least `min_cluster_size` can be
/// a cluster by itself, which lasts down to its entry in `leaf_weights` (its core distance), or to
/// 0 if that is empty. A part counts as large only if it still is below the weight of the split, so
/// a run of equal weights, as on a grid, makes no clusters by the order of its ties. Linear.
CondensedTree condense(const Dendrogram& dendrogram, std::span<const Edge> edges,
                       Index min_cluster_size, Run& run, std::span<const double> leaf_weights = {});

} // namespace coppice
