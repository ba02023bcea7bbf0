#include "analysis/main_branches.hpp"
#include "analysis/outliers.hpp"
#include "base/hash.hpp"
#include "base/union_find.hpp"
#include "mst_fit.hpp"

#include <cmath>

namespace coppice {
namespace {

struct Fitted : MstFit {
  using MstFit::MstFit;

  std::vector<Branch> branches(Index most_tips) {
    return main_branches(dataset.points(), *result.tree, *result.edges, most_tips, run);
  }
  Outliers outliers(Index most = 1000) {
    return find_outliers(dataset.points(), *result.tree, result.labels, most, run);
  }

  /// The rows that the first `edges` edges join to `row`.
  Index company(Index row, std::size_t edges) const {
    const RowTree& tree = *result.edges;
    UnionFind sets(result.labels.size());
    for (std::size_t i = 0; i < edges; ++i) {
      sets.unite(tree.source[i], tree.target[i]);
    }
    const std::vector<Index> set = std::move(sets).into_sets();
    return static_cast<Index>(std::ranges::count(set, set[row]));
  }
};

Matrix heavy_tailed(std::uint64_t size) {
  Matrix rows{{}, 2};
  for (std::uint64_t i = 0; i < 2 * size; ++i) {
    rows.values.push_back(std::floor(2e4 / static_cast<double>(1 + mix(i) % 300)));
  }
  return rows;
}

TEST(MainBranches, OfAFewRowsIsTheWholeDendrogram) {
  const std::vector<Branch> branches = Fitted({{0, 1, 1, 5}, 1}).branches(8);
  ASSERT_EQ(branches.size(), 5U);
  EXPECT_EQ(std::pair(branches[0].height, branches[0].size), std::pair(4.0, 4U));
  EXPECT_EQ(std::pair(branches[1].height, branches[1].size), std::pair(1.0, 3U));
  EXPECT_EQ(std::pair(branches[2].row, branches[2].larger), std::pair(3U, no_index));
  EXPECT_EQ(std::pair(branches[3].row, branches[3].size), std::pair(1U, 2U));
  EXPECT_EQ(Fitted({{7, 7}, 1}).branches(8).size(), 1U);
}

TEST(MainBranches, KeepsTheLongestEdgesAndTheEvenestSplits) {
  Fitted fitted(heavy_tailed(400));
  const RowTree& tree = *fitted.result.edges;
  const std::vector<Branch> branches = fitted.branches(21);
  ASSERT_EQ(branches.size(), 41U);

  Index least_kept = no_index;
  Index most_dropped = 0;
  for (std::size_t edge = 0; edge < tree.size(); ++edge) {
    const Index smaller =
        std::min(fitted.company(tree.source[edge], edge), fitted.company(tree.target[edge], edge));
    const auto kept = std::ranges::find(branches, edge, &Branch::edge);
    const bool is_long = edge + 5 >= tree.size();
    if (kept == branches.end()) {
      EXPECT_FALSE(is_long);
      most_dropped = std::max(most_dropped, smaller);
    } else {
      EXPECT_EQ(kept->height, tree.weight[edge]);
      EXPECT_EQ(branches[kept->smaller].size, smaller);
      least_kept = is_long ? least_kept : std::min(least_kept, smaller);
    }
  }
  EXPECT_GE(least_kept, most_dropped);
}

Matrix grid_with(std::initializer_list<double> strays) {
  Matrix rows{strays, 2};
  for (int x = 0; x < 8; ++x) {
    for (int y = 0; y < 8; ++y) {
      rows.values.insert(rows.values.end(), {x * 1.0, y * 1.0, 1000 + x * 10.0, y * 10.0});
    }
  }
  return rows;
}

TEST(Outliers, AreJudgedByTheirOwnClusterAndDoNotHideEachOther) {
  EXPECT_EQ(Fitted(grid_with({}), 2).outliers().count, 0U);
  const Outliers found = Fitted(grid_with({0, -6, 0, -6, 1000, -30, 1000, -30.1}), 2).outliers(3);
  EXPECT_EQ(found.count, 4U);
  EXPECT_EQ(found.ratio, (std::vector<double>{6, 6, 3}));
  EXPECT_EQ(found.rows, (std::vector<Index>{0, 1, found.rows.at(2)}));
  EXPECT_EQ(Fitted({{4, 4}, 1}).outliers().count, 0U);
}

TEST(Outliers, ReachIsWhereARowFirstHasCompany) {
  Fitted fitted(heavy_tailed(200), 3);
  const Outliers found = fitted.outliers();
  ASSERT_GT(found.count, 5U);
  EXPECT_TRUE(std::ranges::is_sorted(found.ratio, std::greater{}));
  for (std::size_t i = 0; i < found.rows.size(); ++i) {
    std::size_t edges = 0;
    while (fitted.company(found.rows[i], edges) < least_company) {
      ++edges;
    }
    EXPECT_EQ(found.reach[i], fitted.result.edges->weight[edges - 1]);
  }
}

} // namespace
} // namespace coppice
