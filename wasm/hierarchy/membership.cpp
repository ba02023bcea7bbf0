#include "hierarchy/membership.hpp"

namespace coppice {
namespace {

/// For each cluster, the least weight above 0 at which it loses anything.
std::vector<double> last_losses(const CondensedTree& tree) {
  std::vector<double> last(tree.clusters.size());
  std::ranges::transform(tree.clusters, last.begin(), [](const CondensedTree::Cluster& cluster) {
    return cluster.death > 0 ? cluster.death : cluster.birth;
  });
  for (std::size_t leaf = 0; leaf < tree.exit.size(); ++leaf) {
    if (double& weight = last[tree.last_cluster[leaf]];
        tree.exit[leaf] < weight && tree.exit[leaf] > 0) {
      weight = tree.exit[leaf];
    }
  }
  return last;
}

double share_of_density(double exit, double densest) {
  return exit <= densest ? 1 : densest / exit;
}

} // namespace

std::vector<double> membership_strengths(const CondensedTree& tree, std::span<const Label> labels) {
  const std::vector<double> last = last_losses(tree);
  std::vector<double> strengths(labels.size());
  for (std::size_t leaf = 0; leaf < labels.size(); ++leaf) {
    if (labels[leaf] != 0) {
      strengths[leaf] = share_of_density(tree.exit[leaf], last[labels[leaf] - 1]);
    }
  }
  return strengths;
}

std::vector<double> outlier_scores(const CondensedTree& tree) {
  std::vector<double> densest = last_losses(tree);
  for (std::size_t id = densest.size(); id-- > 1;) {
    double& above = densest[tree.clusters[id].parent];
    above = std::min(above, densest[id]);
  }
  std::vector<double> scores(tree.exit.size());
  for (std::size_t leaf = 0; leaf < scores.size(); ++leaf) {
    scores[leaf] = 1 - share_of_density(tree.exit[leaf], densest[tree.last_cluster[leaf]]);
  }
  return scores;
}

} // namespace coppice
