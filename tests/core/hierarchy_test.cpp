#include "base/hash.hpp"
#include "hierarchy/pieces.hpp"
#include "hierarchy/selection.hpp"

#include <gtest/gtest.h>

namespace coppice {
namespace {

Run alone;

/// The tree of points on a line that have these gaps.
std::vector<Edge> line_with_gaps(const std::vector<double>& gaps) {
  std::vector<Edge> edges;
  for (Index i = 0; i < gaps.size(); ++i) {
    edges.insert(std::ranges::upper_bound(edges, gaps[i], {}, &Edge::weight), {gaps[i], i, i + 1});
  }
  return edges;
}

CondensedTree condensed(const std::vector<double>& gaps, Index min_cluster_size) {
  const std::vector<Edge> edges = line_with_gaps(gaps);
  return condense(make_dendrogram(edges, std::vector<Index>(gaps.size() + 1, 1)), edges,
                  min_cluster_size, alone);
}

std::vector<Label> labels_of(const CondensedTree& tree, const SelectionOptions& options = {}) {
  return selected_labels(tree, select_clusters(tree, options), options.epsilon);
}

TEST(Dendrogram, JoinsShortestFirstAndAddsSizes) {
  const Dendrogram dendrogram =
      make_dendrogram(line_with_gaps({1, 3, 2}), std::vector<Index>{1, 2, 0, 4});
  EXPECT_EQ(dendrogram.sizes, (std::vector<Index>{1, 2, 0, 4, 3, 4, 7}));
  EXPECT_EQ(dendrogram.merges[2].left, 4U);
  EXPECT_EQ(dendrogram.merges[2].right, 5U);
}

TEST(CondensedTree, SmallPartsFallAwayAndLargeOnesSplit) {
  const CondensedTree tree = condensed({1, 2, 4, 1, 8}, 2);
  ASSERT_EQ(tree.clusters.size(), 3U);
  EXPECT_EQ(tree.last_cluster, (std::vector<Index>{1, 1, 1, 2, 2, 0}));
  EXPECT_EQ(tree.exit, (std::vector<double>{1, 1, 2, 1, 1, 8}));
  EXPECT_EQ(tree.clusters[1].stability, 8 * (2 * (1 - 0.25) + (0.5 - 0.25)));
  EXPECT_EQ(labels_of(tree), (std::vector<Label>{2, 2, 2, 3, 3, 0}));
}

TEST(CondensedTree, TiesMakeNoClusters) {
  const std::vector<Edge> edges{{1, 0, 1}, {1, 2, 3}, {1, 1, 2}};
  const Dendrogram dendrogram = make_dendrogram(edges, std::vector<Index>(4, 1));
  EXPECT_EQ(condense(dendrogram, edges, 2, alone).clusters.size(), 1U);
}

TEST(CondensedTree, AHeapOfCopiesIsACluster) {
  const std::vector<Edge> edges = line_with_gaps({1, 2});
  const Dendrogram dendrogram = make_dendrogram(edges, std::vector<Index>{5, 5, 1});
  EXPECT_EQ(labels_of(condense(dendrogram, edges, 5, alone)), (std::vector<Label>{2, 3, 0}));
}

TEST(Selection, LeavesAreFinerUntilEpsilonJoinsThem) {
  const CondensedTree tree = condensed({1, 1.1, 1, 9, 1}, 2);
  EXPECT_EQ(labels_of(tree), (std::vector<Label>{2, 2, 2, 2, 3, 3}));
  EXPECT_EQ(labels_of(tree, {.leaves = true}), (std::vector<Label>{4, 4, 5, 5, 3, 3}));
  EXPECT_EQ(labels_of(tree, {.max_cluster_size = 3}), labels_of(tree, {.leaves = true}));
  EXPECT_EQ(labels_of(tree, {.leaves = true, .epsilon = 2}), labels_of(tree));
  EXPECT_EQ(labels_of(tree, {.epsilon = 10, .allow_single_cluster = true}),
            std::vector<Label>(6, 1));
}

TEST(Selection, NoiseGoesToTheSideOfTheLongestEdgeThatItIsOn) {
  std::vector<Label> labels{1, 0, 0, 0, 2, 0};
  assign_noise(line_with_gaps({2, 1, 4, 3, 9}), labels);
  EXPECT_EQ(labels, (std::vector<Label>{1, 1, 1, 2, 2, 2}));
}

TEST(Pieces, FollowTheParentsOfAShuffledForest) {
  // Long enough for several zones; each point hangs from one up to 1,000 before it.
  constexpr Index count = 300000;
  std::vector<Label> expected(count, 1);
  std::vector<Edge> edges;
  Label last = 1;
  for (Index point = 1; point < count; ++point) {
    const Index parent = point - 1 - mix(point) % std::min<Index>(point, 1000);
    const bool is_cut = point % 5000 == 0;
    expected[point] = is_cut ? ++last : expected[parent];
    if (!is_cut) {
      edges.push_back({1, parent, point});
      std::swap(edges.back(), edges[mix(~point) % edges.size()]);
    }
  }
  coppice::Run run(3);
  EXPECT_EQ(label_pieces(count, edges, run), expected);
}

} // namespace
} // namespace coppice
