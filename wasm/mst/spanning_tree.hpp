#pragma once

#include "base/edge.hpp"

#include <cstdint>
#include <vector>

namespace coppice {

/// A minimum spanning tree over points.
struct SpanningTree {
  /// Shortest first.
  std::vector<Edge> edges;
  /// The round of Boruvka's algorithm in which each edge joined, from 1.
  std::vector<std::uint8_t> rounds;
  /// Each point's core distance under mutual reachability; empty under the plain distance.
  std::vector<double> core_distances = {};
};

} // namespace coppice
