#pragma once

#include "base/simd.hpp"
#include "cluster/rock/cuts.hpp"
#include "cluster/rock/items.hpp"

#include <bitset>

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

  Index size() const { return clusters_; }

  /// Takes at least one step and up to `steps`. Once every cluster is the best for some row, it
  /// stops short of a step that would undo that.
  void fit(const ItemRows& rows, unsigned steps, Run& run);

  /// Joins the `count` pairs of clusters that lose least by it, or as many as are disjoint.
  void join(Index count, Run& run);

  // These describe the last `fit`.
  bool fills_every_cluster() const { return last_.filled.count() == clusters_; }
  /// The log-likelihood of a row, on average.
  double closeness() const { return last_.log_likelihood / last_.rows; }
  /// A lower bound on the log of the rows' probability when the frequencies are unknown (Cheeseman
  /// and Stutz, 1996). Unlike the likelihood, it falls when a cluster fits only noise.
  double evidence() const;
  /// The most probable cluster of each point; no_index for one that has no known item.
  std::vector<Index> label(Index point_count, Run& run) const;

private:
  static constexpr Index most_clusters = 256;

  /// A number for each cluster, in whole vectors: a row for each item, then one for the rows.
  using Table = std::vector<simd::F32>;
  struct Step {
    Table logs, counts;
    double log_likelihood = 0;
    double rows = 0;
    double stray_share = 0;
    /// The clusters that are the best for some row.
    std::bitset<most_clusters> filled = {};
  };

  std::size_t width() const { return (clusters_ + 3) / 4; }
  float entry(const Table& table, std::size_t row, std::size_t cluster) const {
    return table[row * width() + cluster / 4][cluster % 4];
  }
  float stray_share() const;
  Table totals(const Table& counts) const;
  simd::F32 log_odds(std::size_t item, simd::F32 count, simd::F32 total) const;
  Table maximise(const Table& counts) const;
  Step expect(Table logs, const ItemRows& rows, Run& run) const;
  Step expect_some(const Table& logs, const ItemRows& rows, std::size_t begin,
                   std::size_t end) const;
  Index score(const Table& logs, std::span<const Index> row, std::span<simd::F32> scores) const;
  simd::F32 worth_with(Index other, std::size_t vector, const Table& totals) const;

  const Items* items_;
  Index clusters_;
  Step last_;
};

} // namespace coppice::rock
