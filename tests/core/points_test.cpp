#include "clouds.hpp"

namespace coppice {
namespace {

TEST(Points, CollapsesCopiesAndLeavesOutIncompleteRows) {
  const Points points = points_of({{1, 2, 0.0, 5, std::nan(""), 1, 1, 2, -0.0, 5, 1, 2}, 2});
  ASSERT_EQ(points.size(), 2U);
  const Index a = points.point_of_row[0];
  const Index b = 1 - a;
  EXPECT_EQ(points.point_of_row, (std::vector<Index>{a, b, no_index, a, b, a}));
  EXPECT_EQ(std::pair(points.multiplicity[a], points.multiplicity[b]), std::pair(3U, 2U));
  EXPECT_EQ(std::pair(points.first_row[a], points.first_row[b]), std::pair(0U, 1U));
}

TEST(Points, TellsApartRowsThatShareAHash) {
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
  // The second value undoes the difference that the first makes to the hash.
  double x = 1;
  double y = 0;
  while (std::isnan(y) || std::abs(y) < 1e-9 || std::abs(y) > 1e9) {
    x += 1;
    y = std::bit_cast<double>(mix(bits(1)) ^ bits(2) ^ mix(bits(x)));
  }
  ASSERT_EQ(hash_of(std::array{1.0, 2.0}), hash_of(std::array{x, y}));
  const Points one = points_of({{1, 2, x, y, 1, 2, x, y, 1, 2}, 2});
  const Points other = points_of({{x, y, x, y, 1, 2, 1, 2, 1, 2}, 2});
  EXPECT_EQ(one.size(), 2U);
  EXPECT_EQ(one.coordinates.values, other.coordinates.values);
  EXPECT_EQ(one.multiplicity, other.multiplicity);
}

TEST(Points, KeepEveryRowsValuesThroughRenumbering) {
  clouds::Dice dice(1);
  const Matrix rows = clouds::positions(3, 60000, 3, dice);
  coppice::Run run(3);
  const Points points = make_points(rows, {}, run);
  std::vector<Index> copies(points.size());
  for (Index row = 0; row < rows.rows(); ++row) {
    const Index point = points.point_of_row[row];
    ASSERT_TRUE(std::ranges::equal(points.coordinates.row(point), rows.row(row)));
    ASSERT_EQ(points.first_row[point] == row, copies[point]++ == 0);
  }
  EXPECT_EQ(points.multiplicity, copies);
}

} // namespace
} // namespace coppice
