#pragma once

#include "cluster/rock/judge.hpp"
#include "cluster/rock/thetas.hpp"

namespace coppice::rock {

/// What the user gave.
struct Wishes {
  std::optional<double> theta, f;
  std::optional<Index> k;
};

struct Choice {
  double theta;
  Index k;
};

/// Chooses theta and k by running ROCK on a small sample at several thresholds.
class Chooser {
public:
  static constexpr std::size_t most_rows = 1024;

  /// `items` is null for data without categories; otherwise it must outlive the Chooser.
  Chooser(const Similarity& similarity, const Items* items, Run& run);

  /// The best choice, and where k was left out, the other counts that stand out.
  std::vector<Choice> choose(const Wishes& wishes, Run& run);

private:
  struct Trial {
    double theta;
    /// Above k if links ran out.
    Index clusters;
    double score;
  };

  std::vector<Threshold> thresholds_for(Index k, const Wishes& wishes) const;
  Trial best_trial(Index k, const Wishes& wishes, Run& run);

  Histories histories_;
  std::vector<Candidate> candidates_;
  std::unique_ptr<Judge> judge_;
  Index distinct_;
};

} // namespace coppice::rock
