#pragma once

#include "cluster/rock/nearest_graph.hpp"
#include "cluster/rock/reassignment.hpp"
#include "cluster/rock/thetas.hpp"

#include <map>

namespace coppice::rock {

/// What the user gave.
struct Wishes {
  std::optional<double> theta, f;
  bool reassigns = true;
};

/// Chooses theta by running ROCK on a small sample at several thresholds.
class Chooser {
public:
  /// `items` is null for rows without categories; otherwise it must outlive the Chooser.
  Chooser(const Similarity& similarity, const Items* items, Run& run);
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  ~Chooser() = default;

  /// Where latent classes finish the work, one theta serves every usual k, so that a change of k
  /// only replays the merges. Otherwise each k has its own.
  double theta_for(Index k, const Wishes& wishes, Run& run);
  /// The next candidate below `theta`.
  std::optional<double> lower_than(double theta) const;

  /// For rows without categories: the least cost of a cut into 1, 2, ... clusters; infinity where
  /// links run out first.
  std::vector<double> cost_by_count(const Wishes& wishes, Run& run);

private:
  struct Trial {
    double theta;
    /// By how many clusters the counts that it must serve are missed, because links run out.
    Index excess;
    bool is_extreme;
    double cost;
  };

  std::vector<Threshold> thresholds_for(Index k, const Wishes& wishes) const;
  Trial best_trial(Index fewest, Index k, const Wishes& wishes, Run& run);

  Histories histories_;
  std::vector<Candidate> candidates_;
  std::optional<Reassigner> reassigner_;
  std::optional<NearestGraph> graph_;
  Index distinct_;
  std::map<std::tuple<Index, Index, std::optional<double>, std::optional<double>>, Trial> trials_;
};

} // namespace coppice::rock
