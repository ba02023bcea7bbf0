#include "analysis/adjusted_rand.hpp"
#include "clouds.hpp"

#include <numbers>

namespace coppice {
namespace {

using clouds::Dice;

double normal(Dice& dice) {
  const double radius = std::sqrt(-2 * std::log(1 - dice.uniform()));
  return radius * std::cos(2 * std::numbers::pi * dice.uniform());
}

using Cell = std::function<double(Index row, Index column, Dice& dice)>;

Matrix table(Index rows, Index columns, const Cell& cell) {
  Dice dice(rows + columns);
  Matrix values{{}, columns};
  for (Index i = 0; i < rows * columns; ++i) {
    values.values.push_back(cell(i / columns, i % columns, dice));
  }
  return values;
}

Result by_default(const Matrix& rows, Metric metric = Metric::euclidean) {
  return cluster_rows("hybrid", rows, {}, {metric}, 2);
}

/// How well the labels match groups that take the rows in turn.
double match(const Result& result, Index groups) {
  std::vector<Label> expected(result.labels.size());
  for (Index row = 0; row < expected.size(); ++row) {
    expected[row] = static_cast<Label>(1 + row % groups);
  }
  return adjusted_rand(result.labels, expected);
}

TEST(Hybrid, FindsOneClusterInNoise) {
  for (const Index rows : {30, 200, 900}) {
    for (const Index columns : {1, 2, 3, 12}) {
      const Matrix even = table(rows, columns, [](Index, Index, Dice& d) { return d.uniform(); });
      const Matrix bell = table(rows, columns, [](Index, Index, Dice& d) { return normal(d); });
      EXPECT_EQ(by_default(even).cluster_count(), 1) << rows << " x " << columns;
      EXPECT_EQ(by_default(bell).cluster_count(), 1) << rows << " x " << columns;
    }
  }
}

TEST(Hybrid, FindsBlobsWithFewColumnsAndWithMany) {
  for (const auto& [rows, columns] : {std::pair{21, 3}, {300, 3}, {300, 20}, {150, 200}}) {
    const Result result = by_default(table(rows, columns, [](Index row, Index column, Dice& d) {
      return normal(d) + (column == row % 3 ? 9 : 0);
    }));
    EXPECT_EQ(match(result, 3), 1) << rows << " x " << columns;
  }
}

TEST(Hybrid, FollowsRingsAndPartsBlobsThatOverlap) {
  const Matrix rings = table(800, 2, [](Index row, Index column, Dice& d) {
    const double angle = 2 * std::numbers::pi * Dice(row).uniform();
    return (1 + row % 2) * (column == 0 ? std::cos(angle) : std::sin(angle)) + 0.3 * d.uniform();
  });
  EXPECT_EQ(match(by_default(rings), 2), 1);
  // The best border between Gaussians 4 deviations apart scores 0.91.
  const Matrix pair = table(1000, 2, [](Index row, Index column, Dice& d) {
    return normal(d) + (column == 0 ? 4 * (row % 2) : 0);
  });
  EXPECT_GT(match(by_default(pair), 2), 0.85);
}

TEST(Hybrid, IsNotSlicedByARoundedColumn) {
  const Matrix layered = table(1500, 2, [](Index row, Index column, Dice& d) {
    return column == 0 ? std::round(2 * normal(d)) / 2 : normal(d) + 8 * (row % 2);
  });
  EXPECT_GT(match(by_default(layered), 2), 0.99);
  const Matrix ages = table(1500, 1, [](Index row, Index, Dice& d) {
    return std::round(3 * normal(d) + 20 * (row % 2));
  });
  EXPECT_GT(match(by_default(ages), 2), 0.99);
}

TEST(Hybrid, FindsASeparateGroupThatTheSampleHardlyTouches) {
  const Result result = by_default(table(60'000, 2, [](Index row, Index column, Dice& d) {
    return row < 50 ? 0.03 * d.uniform() + (column == 0 ? 1.05 : 0) : d.uniform();
  }));
  EXPECT_EQ(result.sizes, (std::vector<Index>{0, 59'950, 50}));
  EXPECT_EQ(result.notices.back().code, "voted-on-sample");
}

TEST(Hybrid, GivesPlainAnswersForAHandfulOfRows) {
  using Sizes = std::vector<Index>;
  EXPECT_EQ(by_default({{4}, 1}).sizes, (Sizes{0, 1}));
  EXPECT_EQ(by_default({{4, 4, 4}, 1}).notices.at(0).code, "all-identical");
  EXPECT_EQ(by_default({{0, 1, 2}, 1}).sizes, (Sizes{0, 3}));
  EXPECT_EQ(by_default({{0, 1, 2, 30}, 1}).sizes, (Sizes{0, 4}));
  EXPECT_EQ(by_default({{0, 1, 2, 3, 10, 11, 12, 20}, 1}).sizes, (Sizes{0, 4, 3, 1}));
  EXPECT_EQ(by_default({{1e307, 1.1e307, 9e307, 9.1e307}, 1}).sizes, (Sizes{0, 2, 2}));
  EXPECT_EQ(match(by_default(table(60, 1, [](Index row, Index, Dice&) { return row % 3; })), 3), 1);
}

TEST(Hybrid, DoesNotDependOnRowOrderOrThreadsUnderAnyDistance) {
  for (Index seed = 0; seed < 52; ++seed) {
    const auto [rows, options] = clouds::cloud_of(seed);
    // Reversing all the values of a table of distances reverses both its rows and its columns.
    Matrix reversed = rows;
    std::ranges::reverse(reversed.values);
    for (Index row = 0; options.metric != Metric::precomputed && row < rows.rows(); ++row) {
      std::ranges::reverse(reversed.row(row));
    }
    const Result result = cluster_rows("hybrid", rows, {}, options, 1);
    std::vector<Label> other = cluster_rows("hybrid", reversed, {}, options, 3).labels;
    std::ranges::reverse(other);
    EXPECT_EQ(adjusted_rand(result.labels, other), 1) << "seed " << seed;
    for (const auto& [name, value] : result.facts) {
      EXPECT_TRUE(value >= 0 && value <= 1) << name << ", seed " << seed;
    }
  }
}

} // namespace
} // namespace coppice
