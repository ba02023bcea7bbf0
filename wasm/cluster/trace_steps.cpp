#include "cluster/trace_steps.hpp"

#include "base/union_find.hpp"
#include "hierarchy/rooted_forest.hpp"

namespace coppice {

Trace begin_trace(const Result& result) {
  Trace trace;
  trace.edge_shown.assign(result.edges->size(), Trace::never);
  trace.edge_cut = trace.edge_shown;
  trace.row_coloured.assign(result.labels.size(), Trace::never);
  trace.step(message("step-rows", result.labels.size()));
  return trace;
}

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

// The tree was grown in whatever order was quickest. Its own edges give the rounds of the plain
// algorithm, since each component's shortest edge out is one of them.
void add_boruvka_rounds(Trace& trace, const Result& result) {
  const RowTree& edges = *result.edges;
  UnionFind components(result.labels.size());
  std::vector<Index> waiting;
  for (Index edge = 0; edge < edges.size(); ++edge) {
    if (edges.is_copy[edge] == 0) {
      waiting.push_back(edge);
    } else {
      trace.edge_shown[edge] = static_cast<float>(trace.captions.size());
    }
  }
  // The edges to copies are shown with the first round.
  for (std::size_t round = 1, left = edges.size(); left > 0; ++round) {
    std::vector<std::uint8_t> has_chosen(result.labels.size());
    const auto chooses = [&](Index row) {
      return std::exchange(has_chosen[components.find(row)], 1) == 0 ? 1 : 0;
    };
    std::vector<Index> chosen;
    std::vector<Index> passed;
    for (const Index edge : waiting) {
      (chooses(edges.source[edge]) + chooses(edges.target[edge]) > 0 ? chosen : passed)
          .push_back(edge);
    }
    const float time =
        trace.step(message("step-round", round, left - passed.size(), passed.size() + 1));
    for (const Index edge : chosen) {
      components.unite(edges.source[edge], edges.target[edge]);
      trace.edge_shown[edge] = time;
    }
    waiting = std::move(passed);
    left = waiting.size();
  }
}

void add_cuts(Trace& trace, const Result& result) {
  std::size_t count = 0;
  for (std::size_t edge = 0; edge < result.cut.size(); ++edge) {
    if (result.cut[edge] != 0 && trace.edge_cut[edge] == Trace::never) {
      trace.edge_cut[edge] = static_cast<float>(trace.captions.size());
      ++count;
    }
  }
  if (count > 0) {
    trace.step(message("step-cuts", count));
  }
}

void add_colour_spread(Trace& trace, const Result& result) {
  const float end = trace.step(message("step-colours", result.cluster_count(), result.sizes[0]));
  const auto rows = static_cast<Index>(result.labels.size());
  const RootedForest forest =
      root_forest(rows, result.edges->source, result.edges->target, result.cut);
  std::vector<Index> depth(rows);
  std::vector<Index> deepest(result.sizes.size());
  for (const Index row : forest.order) {
    depth[row] = forest.parent[row] == no_index ? 1 : depth[forest.parent[row]] + 1;
    deepest[result.labels[row]] = std::max(deepest[result.labels[row]], depth[row]);
  }
  // The colours wait for the cut edges to break.
  constexpr float spread = 0.75F;
  for (Index row = 0; row < rows; ++row) {
    const float reached =
        static_cast<float>(depth[row]) / static_cast<float>(deepest[result.labels[row]]);
    trace.row_coloured[row] = std::min(trace.row_coloured[row], end - spread * (1 - reached));
  }
}

} // namespace coppice
