#include "cluster/tree_traces.hpp"

#include "cluster/trace_steps.hpp"

#include <cmath>

namespace coppice {

std::vector<Index> row_edges(const Result& result) {
  std::vector<Index> places;
  places.reserve(result.tree->edges.size());
  for (Index edge = 0; edge < result.edges->size(); ++edge) {
    if (result.edges->is_copy[edge] == 0) {
      places.push_back(edge);
    }
  }
  return places;
}

void add_core_spheres(Trace& trace, const Points& points, const SpanningTree& tree) {
  if (tree.core_distances.empty()) {
    return;
  }

  const std::vector<Index> drawn = sample_points(points, most_spheres);
  const float time = trace.step(message("step-core-distances", drawn.size(), points.size()));
  for (const Index point : drawn) {
    add_sphere(trace, points.first_row[point], tree.core_distances[point], time, time + 1);
  }
}

std::vector<std::size_t> step_ends(const Trace& trace, std::size_t count) {
  // Two or three steps follow, which makes about 20 in all.
  const int room = std::clamp(18 - static_cast<int>(trace.captions.size()), 3, 12);
  const std::size_t steps = std::min<std::size_t>(room, count);
  std::vector<std::size_t> ends;
  for (std::size_t step = 1; step <= steps; ++step) {
    const double share = static_cast<double>(step) / static_cast<double>(steps);
    const auto end = static_cast<std::size_t>(std::lround(std::pow(count, share)));
    ends.push_back(std::clamp(end, ends.empty() ? 1 : ends.back() + 1, count - (steps - step)));
  }
  return ends;
}

} // namespace coppice
