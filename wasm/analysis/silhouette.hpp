#pragma once

// Rousseeuw, "Silhouettes: a graphical aid to the interpretation and validation of cluster
// analysis", 1987.

#include "metric/points.hpp"

#include <optional>

namespace coppice {

/// The distances among a few points, taken once, by which many labellings are scored cheaply.
class SilhouetteSample {
public:
  /// Takes every point if there are at most `most_points`. Time and memory are its square.
  SilhouetteSample(const Points& points, std::size_t most_points, Run& run);

  /// The sampled points, ascending.
  const std::vector<Index>& points() const { return points_; }

  /// The mean silhouette of the sample's rows, with one label for each of `points()`. Rows labelled
  /// 0 are left out, and a row alone in its cluster scores 0. Empty with fewer than two clusters.
  std::optional<double> score(std::span<const Label> labels) const;

private:
  std::vector<Index> points_;
  std::vector<Index> weights_;
  std::vector<double> distances_;
};

} // namespace coppice
