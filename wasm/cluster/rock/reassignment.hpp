#pragma once

#include "cluster/rock/latent_classes.hpp"

#include <optional>

namespace coppice::rock {

/// Fits latent classes to the cuts of one sample.
class Reassigner {
public:
  /// Both must outlive it.
  Reassigner(const Items& items, const Sample& sample);

  const Items& items() const { return *items_; }

  struct Fitted {
    /// Where merging stopped, which may be at more clusters than there are classes.
    Cut start;
    LatentClasses classes;
  };

  /// The best classes, as many as `cut` has clusters, that grow from it or from an earlier cut of
  /// the same merges. Nothing if they are too many to fit or one would be left without a row.
  std::optional<Fitted> fit(std::span<const Merge> merges, const Cut& cut, Run& run) const;

  /// How closely the classes of `cut` fit as they come. May be called from several threads.
  double closeness(const Cut& cut) const;

  /// The evidence for 1, 2, ... clusters, as classes are joined one by one from a fine cut.
  std::vector<double> evidence_by_count(std::span<const Merge> merges, Run& run) const;

private:
  const Items* items_;
  const Sample* sample_;
  ItemRows rows_;
  /// Enough rows to compare models on.
  ItemRows few_rows_;
};

} // namespace coppice::rock
