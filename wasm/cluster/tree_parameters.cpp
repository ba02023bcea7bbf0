#include "cluster/tree_parameters.hpp"

#include "hierarchy/selection.hpp"

#include <cmath>

namespace coppice {
namespace {

Index stable_cluster_count(const SpanningTree& tree, const Points& points) {
  const std::vector<Index> chosen = select_clusters(
      condense(make_dendrogram(tree.edges, points.multiplicity), tree.edges,
               usual_min_cluster_size(points.placed_row_count()), tree.core_distances));
  Index count = 0;
  for (Index id = 0; id < chosen.size(); ++id) {
    count += chosen[id] == id ? 1 : 0;
  }
  return std::max<Index>(count, 1);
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

Index resolve_cluster_count(Clustering& clustering, const Points& points) {
  const std::vector<Edge>& edges = clustering.tree->edges;
  if (const auto k = given<Index>(clustering.resolved, "k")) {
    const auto most = 1 + (edges.end() - std::ranges::upper_bound(edges, 0.0, {}, &Edge::weight));
    if (*k > static_cast<Index>(most)) {
      throw Refusal("too-many-clusters", clustering.resolved["k"], most);
    }
    return *k;
  }
  const Index k = stable_cluster_count(*clustering.tree, points);
  clustering.resolved["k"] = k;
  clustering.notices.push_back(
      message("k-chosen", k, usual_min_cluster_size(points.placed_row_count())));
  return k;
}

} // namespace coppice
