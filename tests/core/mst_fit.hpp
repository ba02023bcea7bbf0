#pragma once

#include "support.hpp"

namespace coppice {

/// Rows with their spanning tree, cut into `k` clusters.
struct MstFit {
  Run run;
  Dataset dataset;
  Result result;

  explicit MstFit(Matrix rows, double k = 1)
      : dataset(points_of(std::move(rows))), result(Fit(dataset, "mst").cluster({{"k", k}}, run)) {}
};

} // namespace coppice
