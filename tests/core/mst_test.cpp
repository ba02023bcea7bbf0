#include "support.hpp"

namespace coppice {
namespace {

TEST(Mst, CutsTheLongestEdgeOfFivePointsOnALine) {
  const Result result = cluster_rows("mst", {{10, 0, 1, 12, 2}, 1}, {{"k", 2}});
  EXPECT_EQ(result.labels, (std::vector<Label>{2, 1, 1, 2, 1}));
  EXPECT_EQ(result.edges->weight, (std::vector<double>{1, 1, 2, 8}));
  EXPECT_EQ(result.cut, (std::vector<std::uint8_t>{0, 0, 0, 1}));
}

} // namespace
} // namespace coppice
