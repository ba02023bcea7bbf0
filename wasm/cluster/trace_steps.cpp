#include "cluster/trace_steps.hpp"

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

void add_boruvka_rounds(Trace& trace, const Result& result) {
  // The edges between copies, of round 0, are shown with the first round.
  const auto round_of = [&](std::size_t edge) {
    return std::max<std::size_t>(result.edges->round[edge], 1) - 1;
  };
  const auto first = static_cast<float>(trace.captions.size());
  std::vector<std::size_t> joined;
  for (std::size_t edge = 0; edge < result.edges->size(); ++edge) {
    joined.resize(std::max(joined.size(), round_of(edge) + 1));
    ++joined[round_of(edge)];
    trace.edge_shown[edge] = first + static_cast<float>(round_of(edge));
  }
  std::size_t components = result.edges->size() + 1;
  for (std::size_t round = 0; round < joined.size(); ++round) {
    components -= joined[round];
    trace.step(message("step-round", round + 1, joined[round], components));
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
