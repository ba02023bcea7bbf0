#pragma once

// Rousseeuw, "Silhouettes: a graphical aid to the interpretation and validation of cluster
// analysis", 1987.

#include "analysis/groups.hpp"

namespace coppice {

/// The mean silhouette of the rows that are in a cluster, with one label a row. A row alone in its
/// cluster scores 0. Exact while all pairs are affordable; beyond, rows drawn evenly are measured
/// against a draw from every cluster.
Score silhouette(const Points& points, std::span<const Label> labels, Run& run);

/// The distances among a few points, taken once, by which many labellings are scored cheaply.
class SilhouetteSample {
public:
  /// Takes every point if there are at most `most_points`. Time and memory are its square.
  SilhouetteSample(const Points& points, std::size_t most_points, Run& run);

  /// The sampled points, ascending.
  const std::vector<Index>& points() const { return points_; }

  /// `silhouette` of the sample's rows, with one label for each of `points()`.
  std::optional<double> score(std::span<const Label> labels) const;

private:
  std::vector<Index> points_;
  std::vector<Index> weights_;
  std::vector<double> distances_;
};

} // namespace coppice
