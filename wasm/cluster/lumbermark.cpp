// Lumbermark, after Gagolewski, 2026: on the mutual-reachability tree, set the leaves aside and cut
// the longest edges that leave both sides large. We lower that floor where it would give fewer than
// k clusters, and a leaf that stands for several rows counts for all but one of them.
#include "cluster/trace_steps.hpp"
#include "cluster/tree_parameters.hpp"
#include "cluster/tree_traces.hpp"
#include "hierarchy/balanced_cuts.hpp"

namespace coppice {
namespace {

/// Lowers the floor until there are `k` parts. At 0 every edge can be cut, so this ends.
BalancedCutter::Parts cut_into(const BalancedCutter& cutter, Index k, std::optional<Index> asked,
                               Run& run) {
  const Index quarter = std::max<Index>(cutter.inner_size() / k / 4, 1);
  BalancedCutter::Parts parts = cutter.cut(k, asked.value_or(std::max<Index>(10, quarter)));
  while (parts.cuts.size() + 1 < k) {
    run.report(static_cast<double>(parts.cuts.size()) / k);
    // No floor above an even share can work.
    parts = cutter.cut(k, std::min(parts.min_size / 2, asked ? cutter.inner_size() / k : quarter));
  }
  return parts;
}

void add_cuts_in_order(Trace& trace, const Result& result,
                       std::span<const BalancedCutter::Cut> cuts) {
  const std::vector<Index> row_edge = row_edges(result);
  std::size_t begin = 0;
  for (const std::size_t end : step_ends(trace, cuts.size())) {
    const auto [edge, smaller, larger] = cuts[end - 1];
    const double weight = result.tree->edges[edge].weight;
    const float time =
        trace.step(end - begin == 1 ? message("step-balanced-cut", end, weight, larger, smaller)
                                    : message("step-balanced-cuts", begin + 1, end, weight));
    for (std::size_t i = begin; i < end; ++i) {
      if (const Index cut = row_edge[cuts[i].edge]; result.cut[cut] != 0) {
        trace.edge_cut[cut] = time_within(time, i, begin, end);
      }
    }
    begin = end;
  }
}

/// Colours all but the leaves, which are left to follow their neighbours.
void add_inner_colours(Trace& trace, const Result& result) {
  std::vector<Index> degree(result.labels.size());
  for (std::size_t edge = 0; edge < result.edges->size(); ++edge) {
    ++degree[result.edges->source[edge]];
    ++degree[result.edges->target[edge]];
  }
  const float time = trace.step(message("step-inner-rows", std::ranges::count(degree, 1U)));
  std::ranges::transform(degree, trace.row_coloured.begin(),
                         [&](Index edges) { return edges > 1 ? time : Trace::never; });
}

class Lumbermark final : public Algorithm {
public:
  explicit Lumbermark(Dataset& dataset) : dataset_(&dataset) {}

  Clustering cluster(const Parameters& parameters, Run& run) override {
    const Points& points = dataset_->points();
    const Index rows = points.placed_row_count();
    Clustering clustering{{}, {}, parameters};
    // Core distances that reach beyond a cluster would hide the gaps around it.
    const Index half_a_cluster = rows / given<Index>(parameters, "k").value_or(2) / 2;
    clustering.tree = dataset_->tree(
        run, resolve_min_samples(clustering, rows, std::min(usual_min_samples, half_a_cluster)));

    run.stage("Cutting the tree");
    const BalancedCutter& cutter = cutter_for(clustering.tree);
    const auto asked = given<Index>(parameters, "minClusterSize");
    const Index k = resolve_cluster_count(
        clustering, points, [&](Index count) { return cut_into(cutter, count, asked, run).labels; },
        run);
    const BalancedCutter::Parts parts = cut_into(cutter, k, asked, run);
    if (parts.min_size < asked) {
      clustering.notices.push_back(
          message("min-size-lowered", k, parameters.at("minClusterSize"), parts.min_size));
    }
    clustering.resolved["minClusterSize"] = std::max<Index>(parts.min_size, 1);
    clustering.labels = by_row(points, parts.labels, run);
    return clustering;
  }

  Trace trace(const Result& result, Run& run) override {
    const BalancedCutter::Parts parts =
        cut_into(cutter_for(result.tree), static_cast<Index>(result.resolved.at("k")),
                 given<Index>(result.resolved, "minClusterSize"), run);
    Trace trace = begin_trace(result);
    add_core_spheres(trace, dataset_->points(), *result.tree);
    add_boruvka_rounds(trace, result);
    add_cuts_in_order(trace, result, parts.cuts);
    add_cuts(trace, result);
    add_inner_colours(trace, result);
    add_colour_spread(trace, result);
    return trace;
  }

private:
  const BalancedCutter& cutter_for(const std::shared_ptr<const SpanningTree>& tree) {
    if (tree != tree_) {
      cutter_ = std::make_unique<BalancedCutter>(tree->edges, dataset_->points().multiplicity);
      tree_ = tree;
    }
    return *cutter_;
  }

  Dataset* dataset_;
  std::shared_ptr<const SpanningTree> tree_;
  std::unique_ptr<BalancedCutter> cutter_;
};

} // namespace

std::unique_ptr<Algorithm> make_lumbermark(Dataset& dataset) {
  return std::make_unique<Lumbermark>(dataset);
}

} // namespace coppice
