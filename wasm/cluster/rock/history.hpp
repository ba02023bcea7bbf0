#pragma once

#include "cluster/rock/merging.hpp"
#include "cluster/rock/similarity.hpp"

#include <memory>
#include <optional>

namespace coppice::rock {

struct Threshold {
  double theta;
  /// A row of a cluster of n is expected to have n^f neighbours in it.
  double f;

  /// With the paper's f unless another is given.
  static Threshold at(double theta, std::optional<double> f) {
    return {theta, f.value_or((1 - theta) / (1 + theta))};
  }
  friend bool operator==(const Threshold&, const Threshold&) = default;
};

/// All that ROCK does to a sample at one threshold. Any k is a prefix of the merges.
struct History {
  Threshold threshold;
  std::vector<Merge> merges;
  /// Summed over the members.
  double neighbours = 0;
};

/// A sample, and its histories at the thresholds asked for lately.
class Histories {
public:
  explicit Histories(Similarity similarity) : similarity_(std::move(similarity)) {}

  const Similarity& similarity() const { return similarity_; }
  const Sample& sample() const { return similarity_.sample(); }

  std::shared_ptr<const History> at(Threshold threshold, Run& run);
  /// For a small sample: a thread for each threshold.
  std::vector<std::shared_ptr<const History>> at_each(std::span<const Threshold> thresholds,
                                                      Run& run);

private:
  std::shared_ptr<const History> find_or_make(Threshold threshold, Run& run) const;
  void keep(const std::shared_ptr<const History>& history);

  Similarity similarity_;
  /// The one used last is last.
  std::vector<std::shared_ptr<const History>> kept_;
};

} // namespace coppice::rock
