#pragma once

// Steps for the traces of algorithms that work through a spanning tree in an order of their own.

#include "cluster/algorithm.hpp"

namespace coppice {

/// For each edge of the result's tree over points, its place among the edges over rows.
std::vector<Index> row_edges(const Result& result);

/// A step that draws the core distances as spheres, if the tree has any. They fade in the next.
void add_core_spheres(Trace& trace, const Points& points, const SpanningTree& tree);

/// Where each step ends when `count` events are shown in the steps that `trace` has room for: one a
/// step at first, then ever more.
std::vector<std::size_t> step_ends(const Trace& trace, std::size_t count);

/// The time of event `i` in the step that ends at `time` and shows the events [begin, end).
inline float time_within(float time, std::size_t i, std::size_t begin, std::size_t end) {
  // Not so near the step's start that it rounds to the step before.
  constexpr float span = 0.9F;
  return time - span * static_cast<float>(end - 1 - i) / static_cast<float>(end - begin);
}

} // namespace coppice
