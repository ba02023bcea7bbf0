#pragma once

#include "cluster/rock/cuts.hpp"
#include "cluster/rock/history.hpp"

namespace coppice::rock {

struct Labelling {
  /// The most members that stand for the clusters.
  std::size_t most_representatives = no_index;
  /// Whether a point without a neighbour among them follows the one most like it.
  bool to_nearest = false;
};

/// A cluster for each of `points`. One that `cut` has placed stays there. Any other goes to the
/// cluster with the largest N / (L + 1)^f, where N counts its neighbours among that cluster's L
/// representatives; no_index if it has none.
std::vector<Index> label_by_neighbours(const Similarity& similarity, const Cut& cut,
                                       Threshold threshold, std::span<const Index> points,
                                       Labelling how, Run& run);

} // namespace coppice::rock
