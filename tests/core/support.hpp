#pragma once

#include "cluster/fit.hpp"

#include <gtest/gtest.h>

namespace coppice {

inline Points points_of(Matrix rows, const PointOptions& options = {}) {
  Run run;
  return make_points(std::move(rows), options, run);
}

inline Result cluster_rows(const std::string& algorithm, Matrix rows,
                           const Parameters& parameters = {}, const PointOptions& options = {},
                           unsigned threads = 1) {
  Run run(threads);
  Dataset dataset(make_points(std::move(rows), options, run));
  return Fit(dataset, algorithm).cluster(parameters, run);
}

} // namespace coppice
