#pragma once

#include "cluster/hybrid/network.hpp"

namespace coppice::hybrid {

/// One way to merge regions: by the links of one scale, with a taste for dense places first.
struct Growth {
  std::size_t link_scale;
  std::size_t density_scale;
  float density_first;
};

/// Each point's condensation: a group of a few close neighbours, numbered from 0.
std::vector<Index> group_close_points(const Spheres& spheres);

/// Nested partitions of the condensations, from the groups with any sign of standing apart to one.
class Ladder {
public:
  Ladder(Network network, const Growth& growth);

  Index most_clusters() const { return static_cast<Index>(merges_.size() + 1); }
  /// How many clusters remain if borders with no more than `threshold` of evidence are given up.
  Index clusters_at(float threshold) const;
  /// The range of thresholds that gives so many clusters, those near 0 counting most; 0 if none
  /// does.
  float lifetime(Index clusters) const;
  /// Each condensation's cluster, from 1.
  std::vector<Label> labels(Index clusters) const;

private:
  struct Merge {
    Index a;
    Index b;
    /// The greatest evidence that was overruled up to here.
    float threshold;
  };
  /// Merges the groups, the border with the least evidence first.
  std::vector<Merge> climb(Network network, float strongest) const;

  std::vector<Index> groups_;
  std::vector<Merge> merges_;
};

/// Takes the labels from the sparser half of each cluster's condensations: they become 0.
std::vector<Label> dense_halves(const Network& network, std::vector<Label> labels, Run& run);

/// Floods the condensations labelled 0 from the others, densest passes first, so that borders come
/// to lie in the valleys.
std::vector<Label> flood(Network network, std::vector<Label> labels);

/// Moves each point to the cluster that most of its neighbours are in.
void smooth(const Spheres& spheres, std::vector<Label>& labels, Run& run);

} // namespace coppice::hybrid
