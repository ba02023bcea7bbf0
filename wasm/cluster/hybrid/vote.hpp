#pragma once

#include "cluster/hybrid/growth.hpp"

#include <memory>

namespace coppice::hybrid {

/// Grows clusters at several scales, cuts each growth with more and less strictness, and takes the
/// partition that agrees most with the others.
class Vote {
public:
  /// `condensations` are those of `group_close_points`.
  Vote(Spheres spheres, std::vector<Index> condensations, Run& run);

  const Spheres& spheres() const { return spheres_; }
  Index ballot_count() const { return static_cast<Index>(ballots_.size()); }
  /// The winner's number of clusters.
  Index winner() const { return winner_; }
  /// The numbers of clusters of the runners-up with more (`direction` 1) or fewer (-1). Each is the
  /// longest-lived partition beyond the one before.
  std::vector<Index> runners_up(int direction) const;

  /// One label a point at each stage on the way to a number of clusters.
  struct Stages {
    std::vector<Label> condensations;
    std::vector<Label> groups;
    /// 0 for a point in the sparser half of its cluster.
    std::vector<Label> cores;
    std::vector<Label> clusters;
  };
  Stages stages(Index clusters, Run& run) const;

  /// The mean adjusted Rand index between the ballots and the partition into so many clusters.
  double agreement(Index clusters) const;

private:
  double agreement(std::span<const Label> labels) const;

  Spheres spheres_;
  /// Each point's condensation, and the size of each of those.
  std::vector<Index> condensations_;
  std::vector<Index> sizes_;
  Network network_;
  std::vector<std::vector<Label>> ballots_;
  std::unique_ptr<Ladder> ladder_;
  Index winner_ = 1;
};

} // namespace coppice::hybrid
