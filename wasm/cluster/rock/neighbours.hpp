#pragma once

#include "cluster/rock/item_counter.hpp"
#include "cluster/rock/similarity.hpp"

#include <optional>

namespace coppice::rock {

/// Finds any point's neighbours among fixed candidate points, which must outlive it.
class NeighbourFinder {
public:
  NeighbourFinder(const Similarity& similarity, std::span<const Index> candidates, double theta);

  /// `find` is quickest for about so many points with close numbers.
  static constexpr std::size_t batch = 64;

  /// Calls `visit(i, found)` for each of `points`, where bit j of `found` is whether candidate j
  /// is at least theta alike to point i. Candidates from `wanted` on may be left out.
  using Visit = FunctionRef<void(std::size_t i, std::span<Word> found)>;
  void find(std::span<const Index> points, std::size_t wanted, const Visit& visit) const;

private:
  const Similarity* similarity_;
  std::span<const Index> candidates_;
  double threshold_;
  std::optional<ItemCounter> counter_;
};

/// Each member's neighbours: the other members that are at least `theta` alike to it.
BitRows neighbour_graph(const Similarity& similarity, double theta, Run& run);

} // namespace coppice::rock
