#include "cluster/hybrid/traces.hpp"

#include "cluster/trace_steps.hpp"

namespace coppice::hybrid {
namespace {

// More than these hide one another.
constexpr std::size_t most_spheres = 2000;
constexpr std::size_t most_links = 100'000;

void add_sphere(Trace& trace, Index row, double radius, float shown, float hidden) {
  trace.spheres.row.push_back(row);
  trace.spheres.radius.push_back(radius);
  trace.spheres.shown.push_back(shown);
  trace.spheres.hidden.push_back(hidden);
}

void add_link(Trace& trace, Index source, Index target, float shown, float hidden) {
  trace.links.source.push_back(source);
  trace.links.target.push_back(target);
  trace.links.shown.push_back(shown);
  trace.links.hidden.push_back(hidden);
}

/// The tree's edges that are still missing, its cuts, the colours and the centres.
void finish(Trace& trace, const Result& result) {
  const float joined = trace.step(message("step-tree"));
  for (float& shown : trace.edge_shown) {
    shown = std::min(shown, joined);
  }
  add_cuts(trace, result);
  add_colour_spread(trace, result);
  trace.centres_shown = trace.step(message("step-centres", result.cluster_count()));
}

/// The links of a sample of the points; the shortest, where there are too many to draw.
std::vector<std::vector<Edge>> drawn_links(Dataset& dataset, std::span<const double> nearest,
                                           double factor, Run& run) {
  const std::vector<Index> drawn = sample_points(dataset.points(), most_links / 10);
  const std::size_t most_each = most_links / drawn.size();
  std::vector<double> radii(nearest.size(), -1);
  for (const Index point : drawn) {
    radii[point] = factor * nearest[point] * Condensations::rounding;
  }
  std::vector<std::vector<Edge>> links(drawn.size());
  dataset.within(run, radii, [&](Index point, Index other, double distance) {
    std::vector<Edge>& heap = links[std::ranges::lower_bound(drawn, point) - drawn.begin()];
    heap.push_back({distance, point, other});
    std::ranges::push_heap(heap, std::less{});
    if (heap.size() > most_each) {
      std::ranges::pop_heap(heap, std::less{});
      heap.pop_back();
    }
  });
  return links;
}

} // namespace

Trace trace_condensations(Dataset& dataset, const Result& result, std::span<const double> nearest,
                          const Condensations& condensations, Run& run) {
  const Points& points = dataset.points();
  const auto is_kept = [&](Index point) { return condensations.keeps(point, nearest[point]); };
  Index emptied = 0;
  for (Index point = 0; point < points.size(); ++point) {
    emptied += is_kept(point) ? 0 : 1;
  }
  const std::vector<Index> drawn = sample_points(points, most_spheres);

  Trace trace = begin_trace(result);
  const float grown =
      trace.step(message("step-condensations", condensations.factor, drawn.size(), points.size()));
  const float linked = trace.step(message("step-links"));
  const char* pruning = condensations.prune == Prune::links ? "step-drop-links" : "step-drop-lists";
  const float pruned = trace.step(message(pruning, condensations.mean_of_means, emptied));
  const float merged = trace.step(message("step-networks"));
  for (const Index point : drawn) {
    add_sphere(trace, points.first_row[point], condensations.factor * nearest[point], grown,
               is_kept(point) ? merged : pruned);
  }
  for (std::vector<Edge>& links : drawn_links(dataset, nearest, condensations.factor, run)) {
    std::ranges::sort_heap(links, std::less{});
    for (const auto [distance, point, other] : links) {
      add_link(trace, points.first_row[point], points.first_row[other], linked,
               condensations.keeps(point, distance) ? Trace::never : pruned);
    }
  }
  for (std::size_t edge = 0; edge < result.cut.size(); ++edge) {
    trace.edge_shown[edge] = result.cut[edge] == 0 ? merged : Trace::never;
  }
  finish(trace, result);
  return trace;
}

} // namespace coppice::hybrid
