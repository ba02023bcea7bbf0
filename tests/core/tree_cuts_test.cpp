// Each fast cut of a tree against a plain reading of its paper.
#include "hierarchy/balanced_cuts.hpp"
#include "hierarchy/condensed_tree.hpp"
#include "hierarchy/genie_linkage.hpp"
#include "random_trees.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

namespace coppice {
namespace {

constexpr std::uint64_t seeds = 120;

double plain_gini(const std::vector<Index>& sizes) {
  double differences = 0;
  double total = 0;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    total += sizes[i];
    for (std::size_t j = 0; j < i; ++j) {
      differences += std::abs(static_cast<double>(sizes[i]) - sizes[j]);
    }
  }
  return differences / (static_cast<double>(sizes.size() - 1) * total);
}

TEST(Genie, MergesAsThePlainRuleDoesAtEveryStep) {
  coppice::Run run;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const RandomTree tree = random_tree(seed);
    const double threshold = std::array{0.0, 0.1, 0.3, 0.3, 0.5, 0.7, 1.0}[seed % 7];
    const GenieLinkage linkage = genie_linkage(tree.edges, tree.sizes, threshold, run);
    std::set<Index> used;
    for (Index merge = 0; merge < tree.edges.size(); ++merge) {
      const auto sets = components_of(tree, [&](Index edge) { return used.contains(edge); });
      const std::vector<Index> sizes = totals_by(sets, tree.sizes);
      ASSERT_EQ(renumbered(linkage.labels(sizes.size())), sets) << seed;
      const bool is_unequal = plain_gini(sizes) > threshold;
      const auto will_do = [&](const Edge& edge) {
        const Index smaller = std::min(sizes[sets[edge.a]], sizes[sets[edge.b]]);
        return sets[edge.a] != sets[edge.b] && (!is_unequal || smaller == std::ranges::min(sizes));
      };
      const Index taken = std::ranges::find_if(tree.edges, will_do) - tree.edges.begin();
      ASSERT_EQ(linkage.edges[merge], taken) << seed;
      used.insert(taken);
    }
  }
}

TEST(BalancedCuts, TakeTheLongestEdgesThatLeaveBothSidesLarge) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const RandomTree tree = random_tree(seed);
    std::vector<Index> inner = tree.sizes;
    for (Index node = 0; node < inner.size(); ++node) {
      const auto touches = [&](const Edge& edge) { return edge.a == node || edge.b == node; };
      inner[node] -= std::ranges::count_if(tree.edges, touches) == 1 ? 1 : 0;
    }
    const Index k = 2 + seed % 7;
    const Index min_size = seed % 4;
    std::vector<Index> cuts;
    const auto is_kept = [&](Index edge) { return std::ranges::count(cuts, edge) == 0; };
    for (Index edge = tree.edges.size(); edge-- > 0 && cuts.size() + 1 < k;) {
      cuts.push_back(edge);
      const std::vector<Index> sets = components_of(tree, is_kept);
      const std::vector<Index> sizes = totals_by(sets, inner);
      if (std::min(sizes[sets[tree.edges[edge].a]], sizes[sets[tree.edges[edge].b]]) < min_size) {
        cuts.pop_back();
      }
    }
    const BalancedCutter cutter(tree.edges, tree.sizes);
    const BalancedCutter::Parts parts = cutter.cut(k, min_size);
    EXPECT_EQ(cutter.inner_size(), std::accumulate(inner.begin(), inner.end(), 0U)) << seed;
    EXPECT_TRUE(std::ranges::equal(parts.cuts, cuts, {}, &BalancedCutter::Cut::edge)) << seed;
    EXPECT_EQ(renumbered(parts.labels), components_of(tree, is_kept)) << seed;
  }
}

struct PlainCondensed {
  std::vector<Index> cluster;
  std::vector<double> exit;
  std::vector<double> births = {infinity};
  std::vector<double> stabilities = {0};
};

/// Takes away all the edges of one weight at once, as the paper does, from the longest down.
PlainCondensed plain_condensed(const RandomTree& tree, Index min_size) {
  const std::size_t nodes = tree.sizes.size();
  PlainCondensed plain{std::vector<Index>(nodes), std::vector<double>(nodes)};
  std::set<double, std::greater<>> levels;
  for (const Edge& edge : tree.edges) {
    levels.insert(edge.weight);
  }
  const auto leave = [&](Index node, double level) {
    const Index id = plain.cluster[node];
    plain.stabilities[id] += tree.sizes[node] * (1 / level - 1 / plain.births[id]);
  };
  for (const double level : levels) {
    const auto sets =
        components_of(tree, [&](Index edge) { return tree.edges[edge].weight < level; });
    const std::vector<Index> sizes = totals_by(sets, tree.sizes);
    std::map<Index, std::set<Index>> large_parts;
    for (Index node = 0; node < nodes; ++node) {
      if (sizes[sets[node]] >= min_size) {
        large_parts[plain.cluster[node]].insert(sets[node]);
      } else if (plain.exit[node] == 0) {
        leave(node, plain.exit[node] = level);
      }
    }
    std::map<Index, Index> born;
    for (Index node = 0; node < nodes; ++node) {
      if (plain.exit[node] == 0 && large_parts[plain.cluster[node]].size() > 1) {
        leave(node, level);
        plain.cluster[node] = born.try_emplace(sets[node], plain.births.size()).first->second;
        plain.births.resize(std::max<std::size_t>(plain.births.size(), plain.cluster[node] + 1),
                            level);
        plain.stabilities.resize(plain.births.size());
      }
    }
  }
  return plain;
}

TEST(CondensedTree, AgreesWithRemovingEdgesLevelByLevel) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const RandomTree tree = random_tree(seed);
    const Index min_size = 2 + seed % 4;
    const PlainCondensed plain = plain_condensed(tree, min_size);
    coppice::Run run(1 + seed % 2);
    const CondensedTree condensed =
        condense(make_dendrogram(tree.edges, tree.sizes), tree.edges, min_size, run);
    ASSERT_EQ(condensed.exit, plain.exit) << seed;
    for (Index node = 0; node < tree.sizes.size(); ++node) {
      const CondensedTree::Cluster& cluster = condensed.clusters[condensed.last_cluster[node]];
      // A node that falls away at the very weight of a split may do so on either side of it.
      if (cluster.birth == plain.exit[node] ||
          (!cluster.is_leaf && cluster.death == plain.exit[node])) {
        continue;
      }
      EXPECT_EQ(cluster.birth, plain.births[plain.cluster[node]]) << seed;
      if (cluster.death > 0) {
        EXPECT_NEAR(cluster.stability / tree.edges.back().weight,
                    plain.stabilities[plain.cluster[node]], 1e-9)
            << seed;
      }
    }
  }
}

} // namespace
} // namespace coppice
