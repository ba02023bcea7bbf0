#pragma once

#include "cluster/rock/cuts.hpp"
#include "cluster/rock/history.hpp"
#include "cluster/rock/items.hpp"

namespace coppice::rock {

/// Says which cuts of one sample are good.
class Judge {
public:
  Judge() = default;
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;
  virtual ~Judge() = default;

  /// Higher is better among cuts with as many clusters. May be called from several threads.
  virtual double score(const Cut& cut, Threshold threshold) const = 0;

  /// From the best scores with 1, 2, ... clusters: how clearly each count stands out. Above 0 it is
  /// better than one cluster.
  virtual std::vector<double> clarity(std::span<const double> scores) const = 0;

  /// Whether these scores show that no higher count need be tried.
  virtual bool has_seen_enough(std::span<const double> scores) const = 0;
};

/// For categories and baskets: by the evidence for the latent classes that grow from a cut.
std::unique_ptr<Judge> judge_by_items(const Similarity& similarity, const Items& items);

/// For other data: by how few of the rows' nearest neighbours a cut parts them from.
std::unique_ptr<Judge> judge_by_nearest(const Similarity& similarity, Run& run);

} // namespace coppice::rock
