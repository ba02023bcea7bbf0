#pragma once

#include "base/edge.hpp"

#include <vector>

namespace coppice {

/// A minimum spanning tree over points.
struct SpanningTree {
  /// Shortest first. Of equal ones, those that joined larger parts mostly come later.
  std::vector<Edge> edges;
  /// Each point's core distance under mutual reachability; empty under the plain distance.
  std::vector<double> core_distances = {};
};

} // namespace coppice
