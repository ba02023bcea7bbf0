#include "clouds.hpp"

#include <numeric>

namespace coppice {
namespace {

TEST(Mst, CutsTheLongestEdgeOfFivePointsOnALine) {
  const Result result = cluster_rows("mst", {{10, 0, 1, 12, 2}, 1}, {{"k", 2}});
  EXPECT_EQ(result.labels, (std::vector<Label>{2, 1, 1, 2, 1}));
  EXPECT_EQ(result.edges->weight, (std::vector<double>{1, 1, 2, 8}));
  EXPECT_EQ(result.cut, (std::vector<std::uint8_t>{0, 0, 0, 1}));
}

TEST(Mst, TracesTheRoundsOfPlainBoruvkaOnAllPairs) {
  clouds::Dice dice(1);
  const Matrix rows = clouds::positions(1, 300, 2, dice);
  coppice::Run run;
  Dataset dataset(points_of(rows));
  Fit fit(dataset, "mst");
  const Result result = fit.cluster({{"k", 2}}, run);
  const Trace trace = fit.trace(result, run);

  std::map<std::pair<Index, Index>, float> expected;
  std::vector<Index> component(rows.rows());
  std::iota(component.begin(), component.end(), 0);
  for (int round = 1; expected.size() + 1 < rows.rows(); ++round) {
    std::map<Index, Edge> shortest;
    for (Index a = 0; a < rows.rows(); ++a) {
      for (Index b = 0; b < rows.rows(); ++b) {
        const Edge edge = Edge::between(
            a, b, std::hypot(rows.row(a)[0] - rows.row(b)[0], rows.row(a)[1] - rows.row(b)[1]));
        if (component[a] != component[b]) {
          Edge& best = shortest.emplace(component[a], edge).first->second;
          best = std::min(best, edge);
        }
      }
    }
    for (const auto& [own, edge] : shortest) {
      expected[{edge.a, edge.b}] = static_cast<float>(round);
      std::ranges::replace(component, Index{component[edge.a]}, Index{component[edge.b]});
    }
  }
  for (std::size_t i = 0; i < result.edges->size(); ++i) {
    EXPECT_EQ(trace.edge_shown[i],
              expected.at(std::minmax(result.edges->source[i], result.edges->target[i])));
  }
}

TEST(Mst, TiesInATableOfDistancesDoNotGoByTheOrderOfRows) {
  constexpr Index size = 60;
  clouds::Dice dice(1);
  Matrix table = clouds::distance_table(size, dice);
  for (double& distance : table.values) {
    distance = std::ceil(std::fmod(distance, 3));
  }
  Matrix reversed = table;
  std::ranges::reverse(reversed.values);
  const Points plain = points_of(table, {Metric::precomputed});
  const Points other = points_of(reversed, {Metric::precomputed});
  EXPECT_EQ(plain.coordinates.values, other.coordinates.values);
}

} // namespace
} // namespace coppice
