#include "base/hash.hpp"
#include "cluster/edits.hpp"
#include "mst_fit.hpp"

#include <cmath>

namespace coppice {
namespace {

using Labels = std::vector<Label>;

/// Rows on a line with their tree, and labels that a test may set as any algorithm might.
struct Line : MstFit {
  using MstFit::MstFit;

  void label(Labels labels) {
    result.labels = std::move(labels);
    settle_labels(dataset.points(), result, run);
  }
  Result edit(const std::vector<EdgeEdit>& edits) {
    return apply_edits(dataset.points(), result, edits, run);
  }
};

TEST(Edits, CutAndRestoreInOrder) {
  Line line({{0, 1, 3, 10, 12}, 1}, 2);
  EXPECT_EQ(line.edit({{2, 1, true}}).sizes, (std::vector<Index>{0, 2, 2, 1}));
  EXPECT_EQ(line.edit({{2, 3, false}}).labels, (Labels{1, 1, 1, 1, 1}));
  const Result moved = line.edit({{1, 2, true}, {2, 3, false}});
  EXPECT_EQ(moved.labels, (Labels{2, 2, 1, 1, 1}));
  EXPECT_EQ(std::ranges::count(moved.cut, 1), 1);
  EXPECT_TRUE(moved.notices.empty());
  EXPECT_EQ(line.edit({{1, 2, true}, {1, 2, false}}).labels, line.result.labels);
}

TEST(Edits, CopiesStayWithTheirRow) {
  Line line({{0, 5, 0, 5, 5}, 1});
  EXPECT_EQ(line.edit({{0, 1, true}}).labels, (Labels{2, 1, 2, 1, 1}));
  const Result refused = line.edit({{0, 2, true}});
  EXPECT_EQ(refused.cluster_count(), 1U);
  EXPECT_EQ(refused.notices.at(0).code, "edit-identical-rows");
}

TEST(Edits, EdgesThatTheTreeLacksArePassedOver) {
  Line line({{0, 1, 3, std::nan("")}, 1});
  const Result result = line.edit({{0, 2, true}, {0, 99, true}, {3, 3, false}, {1, 2, true}});
  EXPECT_EQ(result.labels, (Labels{1, 1, 2, 0}));
  EXPECT_EQ(result.notices.at(0).code, "edit-not-in-tree");
  EXPECT_EQ(result.notices.at(0).values, std::vector<double>{3});
}

TEST(Edits, ARowInNoClusterJoinsAlone) {
  Line line({{0, 1, 3, 6, 3}, 1});
  line.label({1, 1, 0, 0, 0});
  EXPECT_EQ(line.edit({{1, 2, false}}).labels, (Labels{1, 1, 1, 0, 1}));
  EXPECT_EQ(line.edit({{2, 3, true}}).notices.at(0).code, "edit-no-cluster");
}

TEST(Edits, AClusterInSeveralPiecesSplitsBySide) {
  Line line({{0, 1, 3, 6, 10}, 1});
  line.label({1, 1, 1, 2, 1});
  const Labels labels = line.edit({{0, 1, true}}).labels;
  EXPECT_EQ(labels, (Labels{labels[0], 1, 1, labels[3], 1}));
  EXPECT_EQ(labels[0] + labels[3], 5);
}

TEST(Edits, RowsOffASampledTreeFollowTheNearestOnIt) {
  Line line({{0, 10, 1, 9, 8}, 1});
  const Points& points = line.dataset.points();
  const SpanningTree sampled{{Edge::between(points.point_of_row[0], points.point_of_row[1], 10)}};
  line.result.tree = std::make_shared<SpanningTree>(sampled);
  EXPECT_EQ(line.edit({{0, 1, true}}).labels, (Labels{2, 1, 2, 1, 1}));
}

TEST(Edits, GiveTheComponentsOfTheEdgesLeft) {
  constexpr Index size = 200;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Matrix rows{{}, 2};
    for (Index i = 0; i < 2 * size; ++i) {
      rows.values.push_back(static_cast<double>(mix(seed << 20U | i) % 25));
    }
    Line line(rows, 5);
    const RowTree& tree = *line.result.edges;
    std::vector<std::uint8_t> cut = line.result.cut;
    std::vector<EdgeEdit> edits;
    for (std::uint64_t i = 0; i < 60; ++i) {
      const std::size_t edge = tree.size() - 1 - mix(seed * 977 + i) % (i % 2 == 0 ? 10 : size - 1);
      edits.push_back({tree.target[edge], tree.source[edge], mix(seed + i) % 3 != 0});
      cut[edge] = edits.back().cut && tree.weight[edge] > 0 ? 1 : 0;
    }
    const Result result = line.edit(edits);
    EXPECT_EQ(result.cut, cut);
    EXPECT_EQ(result.cluster_count(), std::ranges::count(cut, 1) + 1);
  }
}

} // namespace
} // namespace coppice
