#pragma once

#include "cluster/rock/sample.hpp"
#include "metric/item_bits.hpp"

#include <memory>

namespace coppice::rock {

/// Jaccard's coefficient. Division rounds correctly, so a ratio that equals a threshold such as 0.6
/// gives the very same double, which `common >= 0.6 * either` would not.
inline double jaccard(std::size_t common, std::size_t size_a, std::size_t size_b) {
  return static_cast<double>(common) / static_cast<double>(size_a + size_b - common);
}

/// How alike two points are, from 0 to 1:
///   jaccard   the share of their items that both have
///   hamming   the share of their common columns in which they agree
///   gower     1 minus the distance
///   others    1 minus the distance as a share of the longest one in the sample
class Similarity {
public:
  /// The most items in a set for an ItemCounter to serve.
  static constexpr std::size_t short_set = 254;
  /// The most members whose similarities are kept.
  static constexpr std::size_t largest_table = 2048;

  Similarity(const Points& points, Sample sample, Run& run);
  /// The same similarity, on a sample of at most `rows`.
  Similarity reduced_to(std::size_t rows, Run& run) const;

  const Points& points() const { return *points_; }
  const Sample& sample() const { return sample_; }
  bool has_short_sets() const { return has_short_sets_; }
  /// Whether neighbours can be found at many values of theta in little time.
  bool is_quick() const { return has_short_sets_ || table_.columns > 0; }

  /// What a similarity must reach to count as `theta`, allowing for rounding where there is any.
  double threshold(double theta) const;

  /// Writes the similarity of `point` to each of `others`.
  void of_point(Index point, std::span<const Index> others, std::span<double> out) const;
  /// The kept similarities of a member to all members; empty if the sample is too large for that.
  std::span<const double> kept(Index member) const { return table_.row(member); }
  /// The places among `others` of all that may reach `threshold` with any of `near`. They are few
  /// if those lie close together and the triangle inequality holds.
  std::vector<Index> within_reach(std::span<const Index> near, std::span<const Index> others,
                                  double threshold) const;

private:
  void distances(Index point, std::span<const Index> others, std::span<double> out) const;
  double longest_distance(Run& run) const;
  void keep_if_small(Run& run);

  const Points* points_;
  Sample sample_;
  bool has_short_sets_ = false;
  bool obeys_triangle_ = false;
  std::shared_ptr<const ItemBits> long_sets_;
  double full_distance_ = 1;
  /// Between all members, kept for a small sample since it is searched at many values of theta.
  Matrix table_;
};

} // namespace coppice::rock
