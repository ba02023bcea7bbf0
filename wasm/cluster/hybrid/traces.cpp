#include "cluster/hybrid/traces.hpp"

#include "cluster/trace_steps.hpp"

namespace coppice::hybrid {
namespace {

/// More than this hide one another.
constexpr std::size_t most_links = 30'000;

/// Shows at `time` the tree's edges that are still missing and whose rows `are_joined`.
template <class Test>
void show_edges(Trace& trace, const Result& result, float time, Test are_joined) {
  for (std::size_t edge = 0; edge < result.edges->size(); ++edge) {
    if (trace.edge_shown[edge] == Trace::never &&
        are_joined(result.edges->source[edge], result.edges->target[edge])) {
      trace.edge_shown[edge] = time;
    }
  }
}

/// The tree's edges that are still missing, its cuts, the colours and the centres.
void finish(Trace& trace, const Result& result) {
  if (std::ranges::count(trace.edge_shown, Trace::never) > 0) {
    show_edges(trace, result, trace.step(message("step-tree")), [](Index, Index) { return true; });
  }
  add_cuts(trace, result);
  add_colour_spread(trace, result);
  trace.centres_shown = trace.step(message("step-centres", result.cluster_count()));
}

/// The links of a sample of the points; the shortest, where there are too many to draw.
std::vector<std::vector<Edge>> drawn_links(Dataset& dataset, std::span<const double> nearest,
                                           double factor, Run& run) {
  const std::vector<Index> drawn = sample_points(dataset.points(), most_links / 6);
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
  show_edges(trace, result, merged,
             [&](Index a, Index b) { return result.labels[a] == result.labels[b]; });
  finish(trace, result);
  return trace;
}

Trace trace_vote(const Points& points, const Result& result, const Vote& vote,
                 std::span<const Index> origins, const Vote::Stages& stages, Run& run) {
  const std::vector<Index> drawn = sample_indexes(origins.size(), most_spheres);
  const std::vector<Label> cores = by_row(points, stages.cores, run);
  const auto within = [&](const std::vector<Label>& parts) {
    return [&](Index a, Index b) {
      const Label part = parts[points.point_of_row[a]];
      return part != 0 && part == parts[points.point_of_row[b]];
    };
  };
  const Spheres& spheres = vote.spheres();
  // Wider spheres would hide the rows.
  const std::size_t scale = std::min<std::size_t>(1, spheres.scales - 1);

  Trace trace = begin_trace(result);
  const float grown = trace.step(message("step-spheres", scale_neighbours[scale], drawn.size(),
                                         points.size(), scale_neighbours[spheres.scales - 1]));
  const float condensed =
      trace.step(message("step-condense", std::ranges::max(stages.condensations)));
  const float grouped = trace.step(message("step-groups", std::ranges::max(stages.groups)));
  const float faded =
      trace.step(message("step-vote", vote.ballot_count(), std::ranges::max(stages.cores)));
  const float merged = trace.step(message("step-cores"));
  show_edges(trace, result, condensed, within(stages.condensations));
  show_edges(trace, result, grouped, within(stages.groups));
  show_edges(trace, result, merged, within(stages.cores));
  for (const Index member : drawn) {
    const Index row = points.first_row[origins[member]];
    add_sphere(trace, row, spheres.radius(member, scale), grown, cores[row] == 0 ? faded : merged);
  }
  for (std::size_t row = 0; row < cores.size(); ++row) {
    trace.row_coloured[row] = cores[row] == 0 ? Trace::never : merged;
  }
  finish(trace, result);
  return trace;
}

Trace trace_plain_groups(const Result& result) {
  Trace trace = begin_trace(result);
  add_boruvka_rounds(trace, result);
  finish(trace, result);
  return trace;
}

} // namespace coppice::hybrid
