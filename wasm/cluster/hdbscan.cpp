// HDBSCAN*, after Campello, Moulavi and Sander, "Density-based clustering based on hierarchical
// density estimates", 2013, with scikit-learn's conventions. We depart from those in the defaults,
// which follow the number of rows, and in making no clusters out of ties.
#include "cluster/trace_steps.hpp"
#include "cluster/tree_parameters.hpp"
#include "cluster/tree_traces.hpp"
#include "hierarchy/membership.hpp"
#include "hierarchy/selection.hpp"

namespace coppice {
namespace {

SelectionOptions selection_of(const Parameters& resolved) {
  return {resolved.at("selection") != 0, resolved.at("epsilon"),
          resolved.at("allowSingleCluster") != 0,
          given<Index>(resolved, "maxClusterSize").value_or(no_index)};
}

/// Each point's cluster, before any noise is assigned.
std::vector<Label> members_of(const CondensedTree& tree, const Parameters& resolved) {
  const SelectionOptions options = selection_of(resolved);
  return selected_labels(tree, select_clusters(tree, options), options.epsilon);
}

/// The level falls through the splits above the chosen clusters, and cuts the edges that it passes.
void add_splits(Trace& trace, const Result& result, const CondensedTree& tree,
                std::span<const Index> chosen) {
  std::vector<Index> splits;
  for (Index id = 1; id < tree.clusters.size(); id += 2) {
    if (chosen[tree.clusters[id].parent] == no_index) {
      splits.push_back(id);
    }
  }
  std::size_t begin = 0;
  std::size_t passed = result.edges->size();
  for (const std::size_t end : step_ends(trace, splits.size())) {
    const CondensedTree::Cluster& one = tree.clusters[splits[end - 1]];
    const CondensedTree::Cluster& other = tree.clusters[splits[end - 1] + 1];
    const float time = trace.step(
        end - begin == 1 ? message("step-split", one.birth, std::max(one.size, other.size),
                                   std::min(one.size, other.size))
                         : message("step-splits", one.birth, end - begin, end + 1));
    std::vector<std::size_t> cut;
    for (; passed > 0 && result.edges->weight[passed - 1] >= one.birth; --passed) {
      if (result.cut[passed - 1] != 0) {
        cut.push_back(passed - 1);
      }
    }
    for (std::size_t i = 0; i < cut.size(); ++i) {
      trace.edge_cut[cut[i]] = time_within(time, i, 0, cut.size());
    }
    begin = end;
  }
}

/// Colours the rows that were not noise before those that were given a cluster afterwards.
void add_member_colours(Trace& trace, const Result& result, const std::vector<Label>& members) {
  const float time = trace.step(message("step-members", result.facts.at("noise")));
  std::ranges::transform(members, trace.row_coloured.begin(),
                         [&](Label label) { return label != 0 ? time : Trace::never; });
}

class Hdbscan final : public Algorithm {
public:
  explicit Hdbscan(Dataset& dataset) : dataset_(&dataset) {}

  Clustering cluster(const Parameters& parameters, Run& run) override {
    const Points& points = dataset_->points();
    const Index rows = points.placed_row_count();
    Clustering clustering{{}, {}, parameters};
    Parameters& resolved = clustering.resolved;
    resolved.try_emplace("minClusterSize", usual_min_cluster_size(rows));
    const Index min_size = given<Index>(resolved, "minClusterSize").value_or(0);
    clustering.tree = dataset_->tree(
        run, resolve_min_samples(clustering, rows, std::min(usual_min_samples, min_size)));

    run.stage("Choosing clusters");
    const CondensedTree& tree = condensed(clustering, run);
    // Without a split scikit-learn calls every row noise, which is no answer to someone who left
    // the size to us or asked that no row be noise.
    const bool as_one =
        tree.clusters.size() == 1 && !parameters.contains("allowSingleCluster") &&
        given<bool>(parameters, "assignNoise").value_or(!parameters.contains("minClusterSize"));
    resolved.insert({{"selection", 0},
                     {"epsilon", 0},
                     {"allowSingleCluster", as_one},
                     {"assignNoise", as_one}});
    std::vector<Label> labels = members_of(tree, resolved);
    Index noise = 0;
    for (Index point = 0; point < points.size(); ++point) {
      noise += static_cast<Index>(labels[point] == 0) * points.multiplicity[point];
    }
    clustering.facts["noise"] = noise;
    if (tree.clusters.size() == 1) {
      clustering.notices.push_back(message("no-split", resolved["minClusterSize"], noise < rows));
    }
    if (resolved["assignNoise"] != 0) {
      assign_noise(clustering.tree->edges, labels);
    }
    clustering.labels = by_row(points, labels, run);
    return clustering;
  }

  Trace trace(const Result& result, Run& run) override {
    const CondensedTree& tree = condensed(result, run);
    Trace trace = begin_trace(result);
    add_core_spheres(trace, dataset_->points(), *result.tree);
    add_boruvka_rounds(trace, result);
    add_splits(trace, result, tree, select_clusters(tree, selection_of(result.resolved)));
    add_cuts(trace, result);
    if (result.resolved.at("assignNoise") != 0 && result.facts.at("noise") > 0) {
      add_member_colours(trace, result,
                         by_row(dataset_->points(), members_of(tree, result.resolved), run));
    }
    add_colour_spread(trace, result);
    return trace;
  }

  Details details(const Result& result, Run& run) override {
    const Points& points = dataset_->points();
    const CondensedTree& tree = condensed(result, run);
    const std::vector<Label> members = members_of(tree, result.resolved);
    Details figures;
    figures["strength"] = by_row(points, membership_strengths(tree, members, run), run);
    figures["outlierScore"] = by_row(points, outlier_scores(tree, run), run);
    return figures;
  }

private:
  const CondensedTree& condensed(const Clustering& clustering, Run& run) {
    const SpanningTree& tree = *clustering.tree;
    if (clustering.tree != tree_) {
      dendrogram_ = make_dendrogram(tree.edges, dataset_->points().multiplicity);
      tree_ = clustering.tree;
      min_size_ = 0;
    }
    if (const Index size = given<Index>(clustering.resolved, "minClusterSize").value_or(0);
        size != min_size_) {
      condensed_ = condense(dendrogram_, tree.edges, size, run, tree.core_distances);
      min_size_ = size;
    }
    return condensed_;
  }

  Dataset* dataset_;
  std::shared_ptr<const SpanningTree> tree_;
  Dendrogram dendrogram_;
  Index min_size_ = 0;
  CondensedTree condensed_;
};

} // namespace

std::unique_ptr<Algorithm> make_hdbscan(Dataset& dataset) {
  return std::make_unique<Hdbscan>(dataset);
}

} // namespace coppice
