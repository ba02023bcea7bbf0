#include "cluster/tree_parameters.hpp"

#include "analysis/adjusted_rand.hpp"
#include "hierarchy/selection.hpp"

#include <cmath>

namespace coppice {
namespace {

Index best_cluster_count(const SpanningTree& tree, const Points& points, const CutInto& cut_into,
                         Run& run) {
  const CondensedTree condensed =
      condense(make_dendrogram(tree.edges, points.multiplicity), tree.edges,
               usual_min_cluster_size(points.placed_row_count()), run, tree.core_distances);
  const std::vector<Index> chosen = select_clusters(condensed);
  std::vector<Label> groups = selected_labels(condensed, chosen);
  assign_noise(tree.edges, groups);
  Index group_count = 0;
  for (Index id = 0; id < chosen.size(); ++id) {
    group_count += chosen[id] == id ? 1 : 0;
  }

  // Small groups come by chance more often than they are missed, so the search runs downwards. Each
  // try is a pass over the points, so among many points it takes longer strides.
  const Index stride_divisor = points.size() > 100'000 ? 3 : 12;
  constexpr double good_enough = 0.99;
  Index best = 1;
  double best_agreement = -infinity;
  for (Index k = group_count; k > 1 && best_agreement < good_enough;
       k -= std::max<Index>(k / stride_divisor, 1)) {
    run.report(1 - std::log(k) / std::log(group_count));
    if (const double agreement = adjusted_rand(cut_into(k), groups, points.multiplicity);
        agreement > best_agreement) {
      best_agreement = agreement;
      best = k;
    }
  }
  return best;
}

} // namespace

Index usual_min_cluster_size(Index rows) {
  const Index least = std::clamp<Index>(rows / 4, 2, 5);
  return std::max(least, static_cast<Index>(std::lround(std::sqrt(rows) / 2)));
}

Index resolve_min_samples(Clustering& clustering, Index rows, Index usual) {
  const auto asked = given<Index>(clustering.resolved, "minSamples");
  if (asked > rows) {
    clustering.notices.push_back(
        message("min-samples-lowered", clustering.resolved["minSamples"], rows));
  }
  const Index min_samples = std::clamp<Index>(asked.value_or(usual), 1, rows);
  clustering.resolved["minSamples"] = min_samples;
  return min_samples;
}

Index resolve_cluster_count(Clustering& clustering, const Points& points, const CutInto& cut_into,
                            Run& run) {
  if (const auto k = given<Index>(clustering.resolved, "k")) {
    if (const Index most = points.size() - count_up_to(clustering.tree->edges, 0); *k > most) {
      throw Refusal("too-many-clusters", clustering.resolved["k"], most);
    }
    return *k;
  }
  run.stage("Choosing the number of clusters");
  const Index k = best_cluster_count(*clustering.tree, points, cut_into, run);
  clustering.resolved["k"] = k;
  clustering.notices.push_back(
      message("k-chosen", k, usual_min_cluster_size(points.placed_row_count())));
  return k;
}

} // namespace coppice
