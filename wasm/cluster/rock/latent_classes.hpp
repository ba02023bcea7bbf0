#pragma once

#include "base/simd.hpp"
#include "cluster/rock/cuts.hpp"
#include "cluster/rock/items.hpp"

namespace coppice::rock {

/// Clusters as a latent-class model (Lazarsfeld, 1950): each draws its rows' items independently,
/// with frequencies of its own. It starts from ROCK's clusters and improves them by
/// expectation-maximisation (Dempster, Laird and Rubin, 1977).
class LatentClasses {
public:
  /// Whether a model of so many clusters is small enough to fit.
  static bool can_hold(const Items& items, Index clusters);

  /// `rows` are those of `sample`, which `cut` divides.
  LatentClasses(const Items& items, const Sample& sample, const ItemRows& rows, const Cut& cut);

  /// Takes up to `steps` steps, and stops short of one that would leave a cluster without a row.
  /// Returns false if the model as it came leaves one so.
  bool fit(const ItemRows& rows, unsigned steps, Run& run);

  /// After `fit`: the log of the probability of its rows, with a charge for every frequency that
  /// was fitted (the approximation of Cheeseman and Stutz, 1996).
  double evidence() const;

  /// The most probable cluster of each point; no_index for one that has no known item.
  std::vector<Index> label(Index point_count, Run& run) const;

private:
  /// A number for each cluster, in whole vectors: a row for each item, then one for the clusters.
  using Table = std::vector<simd::F32>;
  struct Expectation {
    Table counts;
    double log_likelihood = 0;
    bool fills_every_cluster = false;
  };

  float entry(const Table& table, std::size_t row, std::size_t cluster) const {
    return table[row * width_ + cluster / 4][cluster % 4];
  }
  std::vector<double> items_in_clusters(const Table& counts) const;
  Table maximise(const Table& counts) const;
  Expectation expect(const Table& logs, const ItemRows& rows) const;
  Index score(const Table& logs, std::span<const Index> row, std::span<simd::F32> scores) const;

  const Items* items_;
  Index clusters_;
  std::size_t width_;
  Table logs_;
  Expectation expected_;
};

} // namespace coppice::rock
