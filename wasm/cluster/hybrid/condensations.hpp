#pragma once

// Rusakova and Orel, "Modelling the clustering of multidimensional objects in Visual C++", 2014.
// Identical rows count as one point here: their zero distances would drag every mean down.

#include "mst/dataset.hpp"

namespace coppice::hybrid {

/// What goes for being above the mean of means: single links, or whole condensations.
enum class Prune : std::uint8_t { links, lists };

/// Each point's condensation: the other points within `factor` times its nearest distance.
struct Condensations {
  double factor = 0;
  Prune prune = Prune::links;
  /// The mean distance within each condensation, and the mean of those.
  std::vector<double> means;
  double mean_of_means = 0;

  /// Whether a point whose nearest is at `nearest` reaches another at `distance`.
  bool reaches(double nearest, double distance) const {
    return at_most(distance, factor * nearest);
  }
  /// Whether a link that `point` reaches survives the pruning.
  bool keeps(Index point, double distance) const {
    return at_most(prune == Prune::links ? distance : means[point], mean_of_means);
  }

  /// Lengths that are equal on paper, as on a grid or a ring, differ in their last digits.
  static constexpr double rounding = 1 + 1e-9;
  static bool at_most(double length, double limit) { return length <= limit * rounding; }
};

/// Each point's distance to its nearest other point, which is its shortest edge; 0 for a lone one.
std::vector<double> nearest_distances(const SpanningTree& tree);

/// The condensations at each of `factors` (ascending), from one range search. No link is stored:
/// with many columns every sphere holds nearly every point.
std::vector<Condensations> find_condensations(Dataset& dataset, std::span<const double> nearest,
                                              std::span<const double> factors, Prune prune,
                                              Run& run);

/// For each of `condensations`, every point's component (from 1) under the links that are kept.
std::vector<std::vector<Label>> merge_condensations(Dataset& dataset,
                                                    std::span<const double> nearest,
                                                    std::span<const Condensations> condensations,
                                                    Run& run);

} // namespace coppice::hybrid
