#pragma once

#include "cluster/rock/cuts.hpp"
#include "cluster/rock/history.hpp"

namespace coppice::rock {

/// Each point of a small sample joined to the few most like it. It judges cuts of rows that have no
/// categories, without asking that clusters be round.
class NearestGraph {
public:
  NearestGraph(const Similarity& similarity, Run& run);

  /// The normalised cut (Shi and Malik, 2000), as if one more edge left each cluster, so that the
  /// more even of two clean cuts costs less. May be called from several threads.
  double cost(const Cut& cut, Threshold threshold) const;

private:
  const Similarity* similarity_;
  std::vector<Index> points_;
  std::size_t width_;
  /// For each of `points_`, the places of the `width_` most like it.
  std::vector<Index> nearest_;
};

} // namespace coppice::rock
