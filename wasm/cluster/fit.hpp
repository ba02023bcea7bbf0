#pragma once

#include "cluster/algorithm.hpp"

namespace coppice {

/// Runs an algorithm, chosen by name, and puts its answers in the form that users get.
class Fit {
public:
  /// `dataset` must outlive the Fit.
  Fit(Dataset& dataset, const std::string& algorithm);

  Result cluster(const Parameters& parameters, Run& run);
  Trace trace(const Result& result, Run& run) { return algorithm_->trace(result, run); }
  std::vector<Curve> curves(const Result& result, Run& run) {
    return algorithm_->curves(result, run);
  }
  Details details(const Result& result, Run& run) { return algorithm_->details(result, run); }

private:
  Dataset* dataset_;
  std::unique_ptr<Algorithm> algorithm_;
  std::shared_ptr<const SpanningTree> tree_;
  std::shared_ptr<const RowTree> edges_;
};

/// Renumbers `result.labels` 1..K by decreasing size, ties by content, and sets `sizes` and `cut`.
void settle_labels(const Points& points, Result& result, Run& run);

} // namespace coppice
