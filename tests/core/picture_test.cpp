#include "analysis/column_plane.hpp"
#include "analysis/projection.hpp"
#include "analysis/tree_layout.hpp"
#include "base/hash.hpp"
#include "support.hpp"

#include <cmath>

namespace coppice {
namespace {

double uniform(std::uint64_t seed) { return static_cast<double>(mix(seed + 1)) * 0x1p-64 - 0.5; }

double apart(const Plane& plane, std::size_t a, std::size_t b) {
  return std::hypot(plane[0][a] - plane[0][b], plane[1][a] - plane[1][b]);
}

/// Rows on a tilted plane, far from the origin.
Matrix flat_rows(std::size_t rows, std::size_t columns, double scale) {
  Matrix matrix{{}, columns};
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      matrix.values.push_back(scale * (1000 + 3 * uniform(row) * uniform(1000 + column) +
                                       uniform(2000 + row) * uniform(3000 + column)));
    }
  }
  return matrix;
}

TEST(PrincipalComponents, KeepEveryDistanceOfRowsThatLieOnAPlane) {
  for (const std::size_t columns : {2U, 3U, 32U, 33U, 200U}) {
    for (const double scale : {1e-200, 1.0, 1e200}) {
      coppice::Run run(2);
      const Points points = points_of(flat_rows(40, columns, scale));
      const Projection projection = principal_components(points, run);
      EXPECT_NEAR(projection.shares[0] + projection.shares[1], 1, 1e-9);
      for (Index point = 1; point < points.size(); ++point) {
        EXPECT_NEAR(apart(projection.plane, 0, point) / points.distance(0, point), 1, 1e-8);
      }
    }
  }
}

TEST(PrincipalComponents, CountEachCopyOfARow) {
  // Sums of squares: 18 along x, 8 along z, and 10 along y, which is the least without its copies.
  Matrix rows{{3, 0, 0, -3, 0, 0, 0, 0, 2, 0, 0, -2}, 3};
  for (int copy = 0; copy < 5; ++copy) {
    rows.values.insert(rows.values.end(), {0, 1, 0, 0, -1, 0});
  }
  coppice::Run run;
  const Points points = points_of(rows);
  const Projection projection = principal_components(points, run);
  EXPECT_NEAR(projection.shares[0], 18.0 / 36, 1e-12);
  EXPECT_NEAR(projection.shares[1], 10.0 / 36, 1e-12);
  EXPECT_NEAR(apart(by_row(points, projection.plane, run), 4, 5), 2, 1e-12);
}

TEST(PrincipalComponents, PutIdenticalRowsOnOneFiniteSpot) {
  coppice::Run run;
  const Points points = points_of({std::vector<double>(120, 7), 40});
  const Placement placement =
      place_rows(by_row(points, principal_components(points, run).plane, run), run);
  EXPECT_EQ(placement.positions, std::vector<float>(6, 0));
  EXPECT_EQ(placement.copies, (std::vector<Index>{3, 0, 0}));
}

TEST(ClassicalScaling, RecoversAPlaneFromItsDistancesWithAndWithoutLandmarks) {
  for (const Index rows : {5U, 230U}) {
    const auto distance = [](Index a, Index b) {
      return std::hypot(uniform(a) - uniform(b), uniform(500 + a) - uniform(500 + b));
    };
    Matrix distances{{}, rows};
    for (Index i = 0; i < rows * rows; ++i) {
      distances.values.push_back(distance(i / rows, i % rows));
    }
    coppice::Run run(2);
    const Points points = points_of(distances, {.metric = Metric::precomputed});
    const Projection projection = classical_scaling(points, run);
    const Plane plane = by_row(points, projection.plane, run);
    EXPECT_EQ(projection.landmarks > 0, rows > 200);
    for (Index row = 1; row < rows; ++row) {
      EXPECT_NEAR(apart(plane, row - 1, row), distance(row - 1, row), 1e-8);
    }
  }
}

TEST(Placement, CountsTheRowsOnEachSpotAtTheFirstOfThem) {
  Plane rows;
  std::map<std::pair<double, double>, Index> first_rows;
  std::vector<Index> expected(5000);
  for (Index row = 0; row < expected.size(); ++row) {
    const std::pair<double, double> spot{mix(row) % 100, mix(~row) % 100};
    rows[0].push_back(row % 50 == 0 ? NAN : spot.first);
    rows[1].push_back(spot.second);
    if (row % 50 != 0) {
      ++expected[first_rows.try_emplace(spot, row).first->second];
    }
  }
  coppice::Run run;
  EXPECT_EQ(place_rows(rows, run).copies, expected);
}

TEST(Placement, KeepsDetailBesideALargeOffsetAndAnOutlier) {
  const Plane rows{{{1e9, 1e9 + 0.001, 1e9 + 0.002, 1e9 + 0.001, 1e15, NAN}, {0, 0, 0, 0, 0, 0}}};
  coppice::Run run;
  const Placement placement = place_rows(rows, run);
  for (std::size_t row = 0; row < 4; ++row) {
    const PlacedAxis& x = placement.axes[0];
    EXPECT_NEAR(x.origin + x.unit * placement.positions[2 * row], rows[0][row], 1e-6);
  }
  EXPECT_TRUE(std::isnan(placement.positions[11]));
  EXPECT_EQ(placement.copies, (std::vector<Index>{1, 2, 1, 0, 1, 0}));
}

TEST(ColumnPlane, KeepsARegionAcrossTheDateLineWholeAndSharesTiedRanks) {
  coppice::Run run;
  const Plane plane =
      column_plane(points_of({{0, 1, 2, 3}, 1}), {{{178, -179, 170, -175}, {5, 1, 5, 9}}},
                   {Reading::longitude, Reading::rank}, run);
  EXPECT_EQ(plane[0], (std::vector<double>{178, 181, 170, 185}));
  EXPECT_EQ(plane[1], (std::vector<double>{2.5, 1, 2.5, 4}));
}

/// Each node hangs from one of the `reach` nodes before it: 1 gives a path, many a bushy tree.
std::vector<Edge> random_tree(Index nodes, Index reach) {
  std::vector<Edge> edges;
  for (Index node = 1; node < nodes; ++node) {
    Edge edge{};
    edge.a = node - 1 - static_cast<Index>(mix(node) % std::min(node, reach));
    edge.b = node;
    edge.weight = std::exp(4 * uniform(node));
    edges.push_back(edge);
  }
  std::ranges::sort(edges, {}, &Edge::weight);
  return edges;
}

std::size_t count_crossings(const Plane& plane, const std::vector<Edge>& edges) {
  const auto side = [&](const Edge& edge, Index node) {
    const auto& [x, y] = plane;
    return (x[edge.b] - x[edge.a]) * (y[node] - y[edge.a]) -
           (y[edge.b] - y[edge.a]) * (x[node] - x[edge.a]);
  };
  const auto straddles = [&](const Edge& line, const Edge& other) {
    return side(line, other.a) * side(line, other.b) < -1e-9;
  };
  std::size_t crossings = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      crossings += straddles(edges[i], edges[j]) && straddles(edges[j], edges[i]) ? 1U : 0U;
    }
  }
  return crossings;
}

TEST(TreeLayout, KeepsNodesApartAndSeldomCrossesEdges) {
  constexpr Index nodes = 150;
  for (const Index reach : {1U, 4U, nodes}) {
    coppice::Run run;
    const std::vector<Edge> edges = random_tree(nodes, reach);
    const Plane plane = lay_out_tree(edges, std::vector<Index>(nodes, 1), run);
    EXPECT_LE(count_crossings(plane, edges), nodes / 20) << reach;
    double closest = infinity;
    for (Index i = 0; i < nodes * nodes; ++i) {
      closest =
          i / nodes < i % nodes ? std::min(closest, apart(plane, i / nodes, i % nodes)) : closest;
    }
    EXPECT_GT(closest, 0.2) << reach;
    EXPECT_GT(apart(plane, edges.back().a, edges.back().b),
              1.5 * apart(plane, edges[0].a, edges[0].b));
  }
}

TEST(TreeLayout, PlacesALonePointAndLeavesOutThoseOffTheTree) {
  coppice::Run run;
  EXPECT_EQ(lay_out_tree({}, std::vector<Index>{4}, run)[0], std::vector<double>{0});
  const Plane plane = lay_out_tree(random_tree(3, 1), std::vector<Index>(4, 1), run);
  EXPECT_TRUE(std::isfinite(apart(plane, 0, 2)));
  EXPECT_TRUE(std::isnan(plane[0][3]));
}

} // namespace
} // namespace coppice
