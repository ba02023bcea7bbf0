#include "analysis/adjusted_rand.hpp"
#include "base/hash.hpp"
#include "base/union_find.hpp"
#include "support.hpp"

#include <cmath>
#include <numbers>

namespace coppice {
namespace {

Matrix grid(int side, double left = 0, Matrix rows = {{}, 2}) {
  for (int x = 0; x < side; ++x) {
    for (int y = 0; y < side; ++y) {
      rows.values.insert(rows.values.end(), {left + x, 1.0 * y});
    }
  }
  return rows;
}

Matrix ring(int count, double radius, Matrix rows = {{}, 2}) {
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    rows.values.insert(rows.values.end(), {radius * std::cos(angle), radius * std::sin(angle)});
  }
  return rows;
}

Result published(const Matrix& rows, Parameters parameters = {},
                 Metric metric = Metric::euclidean) {
  parameters["published"] = 1;
  return cluster_rows("hybrid", rows, parameters, {metric}, 2);
}

std::vector<Index> counts(const Matrix& rows, double prune) {
  std::vector<Index> found;
  for (const double factor : {1.5, 2.0, 3.0}) {
    found.push_back(published(rows, {{"radiusFactor", factor}, {"prune", prune}}).cluster_count());
  }
  return found;
}

/// The article's steps on the full table of distances. One label a row.
std::vector<Label> plain_reference(const Points& points, double factor, bool drop_lists) {
  const Index size = points.size();
  const double slack = 1 + 1e-9;
  std::vector<std::vector<Index>> lists(size);
  std::vector<double> means(size);
  for (Index p = 0; p < size; ++p) {
    double nearest = infinity;
    for (Index q = 0; q < size; ++q) {
      nearest = q == p ? nearest : std::min(nearest, points.distance(p, q));
    }
    for (Index q = 0; q < size; ++q) {
      if (q != p && points.distance(p, q) <= factor * nearest * slack) {
        lists[p].push_back(q);
        means[p] += points.distance(p, q);
      }
    }
    means[p] /= static_cast<double>(lists[p].size());
  }
  const double limit = std::accumulate(means.begin(), means.end(), 0.0) / size * slack;
  UnionFind sets(size);
  for (Index p = 0; p < size; ++p) {
    for (const Index q : lists[p]) {
      if ((drop_lists ? means[p] : points.distance(p, q)) <= limit) {
        sets.unite(p, q);
      }
    }
  }
  std::vector<Label> labels;
  labels.reserve(points.row_count());
  for (const Index point : points.point_of_row) {
    labels.push_back(static_cast<Label>(sets.find(point)) + 1);
  }
  return labels;
}

TEST(PublishedHybrid, CountsTheClustersOfEvenlyPlacedPoints) {
  using Counts = std::vector<Index>;
  const Matrix bridged = grid(5, 8, grid(5, 0, {{6, 2}, 2}));
  const Matrix rings = ring(120, 3, ring(40, 1));
  const Matrix numbers{{0, 1, 2, 3, 10, 11, 12, 20}, 1};
  EXPECT_EQ(counts(grid(10), 0), (Counts{1, 1, 1}));
  EXPECT_EQ(counts(grid(10), 1), (Counts{37, 5, 1}));
  EXPECT_EQ(counts(bridged, 0), (Counts{3, 3, 3}));
  EXPECT_EQ(counts(bridged, 1), (Counts{5, 3, 1}));
  EXPECT_EQ(counts(rings, 0), (Counts{121, 2, 2}));
  EXPECT_EQ(counts(rings, 1), (Counts{121, 121, 121}));
  EXPECT_EQ(counts(numbers, 0), (Counts{3, 3, 3}));
  EXPECT_EQ(counts(numbers, 1), (Counts{3, 3, 3}));
}

TEST(PublishedHybrid, MatchesThePlainReferenceUnderEveryDistance) {
  for (std::uint64_t seed = 0; seed < 54; ++seed) {
    const auto metric = static_cast<Metric>(seed % 9);
    // Few values give ties and copies.
    const std::uint64_t values = seed % 2 == 0 ? 7 : 80;
    Matrix rows{{}, metric == Metric::haversine ? 2 : 2 + seed % 5};
    for (std::size_t i = 0; i < 70 * rows.columns; ++i) {
      rows.values.push_back(static_cast<double>(1 + mix(seed << 16U | i) % values));
    }
    const double factor = 1 + static_cast<double>(mix(seed) % 9) / 4;
    for (const bool lists : {false, true}) {
      const Result result = published(rows, {{"radiusFactor", factor}, {"prune", lists}}, metric);
      const auto expected = plain_reference(points_of(rows, {metric}), factor, lists);
      EXPECT_EQ(adjusted_rand(result.labels, expected), 1) << "seed " << seed;
    }
  }
}

TEST(PublishedHybrid, SweepsPastAPauseToWhereTheCriterionStaysSettled) {
  // The outer ring stays in pieces at 1.5 and 1.75, and is whole from 2 on.
  const Matrix rings = ring(120, 3, ring(40, 1));
  const Result result = published(rings);
  EXPECT_EQ(result.resolved.at("radiusFactor"), 2);
  EXPECT_EQ(result.cluster_count(), 2);
  EXPECT_EQ(published(rings, result.resolved).labels, result.labels);
  EXPECT_EQ(published(rings, {{"tolerance", 1}}).resolved.at("radiusFactor"), 1.5);
  ASSERT_EQ(result.alternatives.size(), 1);
  EXPECT_EQ(published(rings, result.alternatives[0].parameters).cluster_count(), 121);
}

TEST(PublishedHybrid, ReportsTheThreeCriteriaWithCopiesCounted) {
  // The clusters are 0, 1, 2, 3; 10, 11, 11, 12; and 20. All nine have 900 - 70^2 / 9 of variance.
  const Result result = published({{0, 1, 2, 3, 10, 11, 11, 12, 20}, 1});
  EXPECT_NEAR(result.facts.at("centreSquares"), 5 + 2, 1e-12);
  EXPECT_NEAR(result.facts.at("withinDistances"), 10 + 6, 1e-12);
  EXPECT_NEAR(result.facts.at("pairSquares"), 20 + 8, 1e-12);
  EXPECT_NEAR(result.facts.at("varianceShare"), 7 / (900 - 4900.0 / 9), 1e-12);
}

TEST(PublishedHybrid, EstimatesTheSumsOfALargeClusterAndSaysSo) {
  const Result result = published(grid(70), {{"radiusFactor", 1.5}});
  ASSERT_EQ(result.notices.size(), 1);
  EXPECT_EQ(result.notices[0].code, "criteria-estimated");
  const double squares = 4900 * 2 * (70 * 70 - 1) / 12.0;
  EXPECT_NEAR(result.facts.at("centreSquares") / squares, 1, 1e-9);
  EXPECT_NEAR(result.facts.at("pairSquares") / (4900 * squares), 1, 0.01);
}

TEST(PublishedHybrid, RefusesTheOtherFormsParameters) {
  EXPECT_THROW(published(grid(3), {{"detail", 1}}), Refusal);
  EXPECT_THROW(cluster_rows("hybrid", grid(3), {{"published", 0}, {"prune", 1}}), Refusal);
  EXPECT_EQ(cluster_rows("hybrid", grid(3), {{"radiusFactor", 2}}).resolved.at("published"), 1);
}

} // namespace
} // namespace coppice
