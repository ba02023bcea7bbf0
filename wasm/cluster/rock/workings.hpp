#pragma once

#include "cluster/rock/chooser.hpp"

namespace coppice::rock {

/// Where merging stops, and what places the rows from there.
struct Outcome {
  std::shared_ptr<const History> history;
  Cut cut;
  std::optional<LatentClasses> classes = {};

  Index clusters() const { return classes ? classes->size() : cut.count; }
};

/// What ROCK keeps for one sample, each part built when first needed. The parts refer to one
/// another, so it never moves.
class Workings {
public:
  Workings(const Points& points, std::size_t rows, Run& run)
      : histories_(Similarity(points, sample_rows(points, rows), run)) {}
  Workings(const Workings&) = delete;
  Workings& operator=(const Workings&) = delete;
  ~Workings() = default;

  const Similarity& similarity() const { return histories_.similarity(); }
  const Sample& sample() const { return histories_.sample(); }

  /// Throws a Refusal if no row has a neighbour.
  std::shared_ptr<const History> history(double theta, const Wishes& wishes, Run& run);

  /// The theta that was given, or else a good one at which links last until `k`, if there is one.
  double theta_for(Index k, const Wishes& wishes, Run& run);

  /// The numbers of clusters that stand out, the clearest first.
  std::vector<Index> clear_counts(const Wishes& wishes, Run& run);

  /// The default's clusters: strays do not count, and latent classes take over where they can.
  Outcome outcome(double theta, Index k, const Wishes& wishes, Run& run);

private:
  /// Null for rows without categories.
  const Reassigner* reassigner();
  Chooser& chooser(Run& run);

  Histories histories_;
  std::optional<Items> items_;
  std::optional<Reassigner> reassigner_;
  std::optional<Chooser> chooser_;
};

} // namespace coppice::rock
