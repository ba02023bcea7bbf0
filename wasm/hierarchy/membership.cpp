#include "hierarchy/membership.hpp"

#include "base/simd.hpp"

namespace coppice {
namespace {

/// The lesser of `densest / exit` and `most`. Only the vector form is sure not to branch.
double share_of_density(double exit, double densest, double most = 1) {
  return simd::min(simd::splat(densest / exit), simd::splat(most))[0];
}

} // namespace

std::vector<double> membership_strengths(const CondensedTree& tree, std::span<const Label> labels,
                                         Run& run) {
  std::vector<double> strengths(labels.size());
  run.for_each(labels.size(), Run::light, [&](std::size_t leaf) {
    const Label is_member = std::min(labels[leaf], 1);
    strengths[leaf] = share_of_density(
        tree.exit[leaf], tree.clusters[labels[leaf] - is_member].last_loss, is_member);
  });
  return strengths;
}

std::vector<double> outlier_scores(const CondensedTree& tree, Run& run) {
  std::vector<double> densest(tree.clusters.size());
  std::ranges::transform(tree.clusters, densest.begin(), &CondensedTree::Cluster::last_loss);
  for (std::size_t id = densest.size(); id-- > 1;) {
    double& above = densest[tree.clusters[id].parent];
    above = std::min(above, densest[id]);
  }
  std::vector<double> scores(tree.exit.size());
  run.for_each(scores.size(), Run::light, [&](std::size_t leaf) {
    scores[leaf] = 1 - share_of_density(tree.exit[leaf], densest[tree.last_cluster[leaf]]);
  });
  return scores;
}

} // namespace coppice
