#pragma once

#include "cluster/rock/item_counter.hpp"
#include "cluster/rock/similarity.hpp"

#include <optional>

namespace coppice::rock {

/// Finds any point's neighbours among fixed candidate points.
class NeighbourFinder {
public:
  NeighbourFinder(const Similarity& similarity, std::vector<Index> candidates, double theta);

  /// Bit i of `found` becomes whether candidate i is at least theta alike to `point`.
  void find(Index point, std::span<Word> found, std::vector<double>& scratch) const;

private:
  const Similarity* similarity_;
  std::vector<Index> candidates_;
  double threshold_;
  std::optional<ItemCounter> counter_;
};

/// Each member's neighbours: the other members that are at least `theta` alike to it.
BitRows neighbour_graph(const Similarity& similarity, double theta, Run& run);

} // namespace coppice::rock
