// Genie, after Gagolewski, Bartoszuk and Cena, "Genie: a new, fast, and outlier-resistant
// hierarchical clustering algorithm", 2016: single linkage that attends to the smallest clusters
// whenever the sizes grow too unequal. Copies of a row start as one cluster.
#include "cluster/trace_steps.hpp"
#include "cluster/tree_parameters.hpp"
#include "cluster/tree_traces.hpp"
#include "hierarchy/genie_linkage.hpp"

#include <numeric>

namespace coppice {
namespace {

class Genie final : public Algorithm {
public:
  explicit Genie(Dataset& dataset) : dataset_(&dataset) {}

  Clustering cluster(const Parameters& parameters, Run& run) override {
    const Points& points = dataset_->points();
    Clustering clustering{{}, dataset_->tree(run), parameters};
    clustering.resolved.try_emplace("giniThreshold", 0.3);
    const auto cut_into = [&](Index k) { return linkage(clustering, run).labels(k); };
    clustering.labels =
        by_row(points, cut_into(resolve_cluster_count(clustering, points, cut_into, run)), run);
    return clustering;
  }

  Trace trace(const Result& result, Run& run) override {
    const GenieLinkage& merges = linkage(result, run);
    const std::vector<Index> row_edge = row_edges(result);
    const auto k = static_cast<std::size_t>(result.resolved.at("k"));
    const std::size_t count = merges.edges.size() + 1 - k;

    Trace trace = begin_trace(result);
    if (const std::size_t copies = result.edges->size() - row_edge.size(); copies > 0) {
      const float time = trace.step(message("step-copies", copies));
      std::ranges::transform(
          result.edges->is_copy, trace.edge_shown.begin(),
          [&](std::uint8_t is_copy) { return is_copy != 0 ? time : Trace::never; });
    }
    // The last merges matter most, so the steps are counted from the end.
    const std::vector<std::size_t> remaining = step_ends(trace, count);
    for (std::size_t step = remaining.size(); step-- > 0;) {
      const std::size_t begin = count - remaining[step];
      const std::size_t end = step == 0 ? count : count - remaining[step - 1];
      const auto forced = std::span(merges.forced).subspan(begin, end - begin);
      const float time =
          trace.step(message("step-merges", end - begin,
                             std::accumulate(forced.begin(), forced.end(), 0), k + count - end));
      for (std::size_t i = begin; i < end; ++i) {
        trace.edge_shown[row_edge[merges.edges[i]]] = time_within(time, i, begin, end);
      }
    }
    if (k > 1) {
      std::ranges::replace(trace.edge_shown, Trace::never,
                           trace.step(message("step-unused-edges", k - 1)));
    }
    add_cuts(trace, result);
    add_colour_spread(trace, result);
    return trace;
  }

private:
  const GenieLinkage& linkage(const Clustering& clustering, Run& run) {
    const double threshold = clustering.resolved.at("giniThreshold");
    if (threshold != threshold_) {
      run.stage("Merging along the tree");
      linkage_ =
          genie_linkage(clustering.tree->edges, dataset_->points().multiplicity, threshold, run);
      threshold_ = threshold;
    }
    return linkage_;
  }

  Dataset* dataset_;
  std::optional<double> threshold_;
  GenieLinkage linkage_;
};

} // namespace

std::unique_ptr<Algorithm> make_genie(Dataset& dataset) { return std::make_unique<Genie>(dataset); }

} // namespace coppice
