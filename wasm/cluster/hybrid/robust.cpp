// The hybrid for sampled data: the stable dense groups of the mutual-reachability tree.
#include "cluster/hybrid/forms.hpp"
#include "cluster/trace_steps.hpp"
#include "cluster/tree_parameters.hpp"
#include "hierarchy/selection.hpp"

namespace coppice::hybrid {
namespace {

class Robust final : public Algorithm {
public:
  explicit Robust(Dataset& dataset) : dataset_(&dataset) {}

  Clustering cluster(const Parameters& parameters, Run& run) override {
    const Points& points = dataset_->points();
    const Index least = usual_min_cluster_size(points.placed_row_count());
    const auto tree = dataset_->tree(run, std::min(usual_min_samples, least));
    const CondensedTree condensed = condense(make_dendrogram(tree->edges, points.multiplicity),
                                             tree->edges, least, tree->core_distances);
    std::vector<Label> labels = selected_labels(condensed, select_clusters(condensed));
    assign_noise(tree->edges, labels);
    std::ranges::replace(labels, 0, 1);
    return {by_row(points, labels), tree, parameters};
  }

  Trace trace(const Result& result, Run& /*run*/) override {
    Trace trace = begin_trace(result);
    add_boruvka_rounds(trace, result);
    add_cuts(trace, result);
    add_colour_spread(trace, result);
    return trace;
  }

private:
  Dataset* dataset_;
};

} // namespace

std::unique_ptr<Algorithm> make_robust(Dataset& dataset) {
  return std::make_unique<Robust>(dataset);
}

} // namespace coppice::hybrid
