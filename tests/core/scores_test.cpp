#include "analysis/adjusted_rand.hpp"
#include "analysis/dbcv.hpp"
#include "analysis/moments.hpp"
#include "analysis/silhouette.hpp"
#include "base/hash.hpp"
#include "support.hpp"

#include <cmath>

namespace coppice {
namespace {

TEST(AdjustedRand, AgreesWithCountingEveryPair) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    std::vector<Label> a;
    std::vector<Label> b;
    std::vector<Index> weights;
    std::vector<std::pair<Label, Label>> rows;
    for (std::uint64_t i = 0; i < 30; ++i) {
      const std::uint64_t dice = mix(seed * 100 + i);
      a.push_back(static_cast<Label>(dice % 5));
      b.push_back(dice % 3 == 0 ? static_cast<Label>(dice % 7) - 1 : a.back());
      weights.push_back(1 + dice % 11 / 8);
      rows.insert(rows.end(), b.back() < 0 ? 0 : weights.back(), {a.back(), b.back()});
    }
    std::array<std::array<double, 2>, 2> pairs{};
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        ++pairs[rows[i].first != 0 && rows[i].first == rows[j].first]
               [rows[i].second != 0 && rows[i].second == rows[j].second];
      }
    }
    const auto [neither, only_b] = pairs[0];
    const auto [only_a, both] = pairs[1];
    const double expected =
        2 * (both * neither - only_a * only_b) /
        ((both + only_a) * (only_a + neither) + (both + only_b) * (only_b + neither));
    EXPECT_NEAR(adjusted_rand(a, b, weights), expected, 1e-12) << seed;
  }
}

TEST(AdjustedRand, IsOneForTheSameTrivialPartition) {
  EXPECT_EQ(adjusted_rand(std::vector{1, 1, 1}, std::vector{2, 2, 2}), 1);
  EXPECT_EQ(adjusted_rand(std::vector{0, 0, 0}, std::vector{1, 2, 3}), 1);
  EXPECT_EQ(adjusted_rand(std::vector{1, 1, 1}, std::vector{1, 2, 3}), 0);
}

TEST(Moments, PassOverMissingValuesAndSurviveHugeOnes) {
  const Moments moments =
      cluster_moments({{1e308, 1.6e308, NAN, 2, 6}, 1}, std::vector{1, 1, 2, 2, 2});
  EXPECT_TRUE(std::isnan(moments.centres.values[0]));
  EXPECT_DOUBLE_EQ(moments.centres.values[1], 1.3e308);
  EXPECT_DOUBLE_EQ(moments.deviations.values[1], 0.3e308);
  EXPECT_EQ(moments.centres.values[2], 4);
  EXPECT_EQ(moments.deviations.values[2], 2);
}

TEST(Modes, TakeTheCommonestCodeAndTheLowestAmongEquals) {
  const Modes modes =
      cluster_modes(std::vector{2, 0, 2, -1, 2, 1, -1}, std::vector{1, 1, 1, 1, 2, 2, 3});
  EXPECT_EQ(modes.codes, (std::vector{-1, 2, 1, -1}));
  EXPECT_DOUBLE_EQ(modes.shares[1], 2.0 / 3);
  EXPECT_EQ(modes.shares[2], 0.5);
}

TEST(Silhouette, CountsCopiesAndLeavesOutRowsInNoCluster) {
  coppice::Run run;
  const Points points = points_of({{0, 0, 2, 10, 50}, 1});
  // Each 0 has (10 - 1) / 10, the 2 has (8 - 2) / 8, and the 10, which is alone, has 0.
  const Score score = silhouette(points, std::vector{1, 1, 1, 2, 0}, run);
  EXPECT_DOUBLE_EQ(score.value.value_or(NAN), (0.9 + 0.9 + 0.75) / 4);
  EXPECT_EQ(score.sampled, 0U);
  EXPECT_FALSE(silhouette(points, std::vector{1, 1, 1, 1, 0}, run).value);
}

TEST(Silhouette, OfBasketsFollowsTheJaccardDistance) {
  coppice::Run run;
  const Points points = points_of({{0, 1, 2, 0, 1, 2, 3, 4}, 0, {0, 3, 5, 8}}, {Metric::jaccard});
  // {0, 1, 2} and {0, 1} are 1/3 apart, and 4/5 and 1 from {2, 3, 4}.
  EXPECT_DOUBLE_EQ(silhouette(points, std::vector{1, 1, 2}, run).value.value_or(NAN),
                   (1 - 5.0 / 12 + 2.0 / 3) / 3);
}

TEST(Dbcv, SetsSparsenessAgainstSeparation) {
  coppice::Run run;
  // In 0, 1, 2, 3 the inner two have core distance 1 / mean(1, 1, 1/2) = 1.2, and so has the edge
  // between them. The nearest inner rows of the two clusters are 9 apart. One row of nine is noise.
  const Points points = points_of({{0, 1, 2, 3, 10, 11, 12, 13, 99}, 1});
  const Score score = dbcv(points, std::vector{1, 1, 1, 1, 2, 2, 2, 2, 0}, run);
  EXPECT_DOUBLE_EQ(score.value.value_or(NAN), (9 - 1.2) / 9 * 8 / 9);
  EXPECT_LT(dbcv(points, std::vector{1, 2, 1, 2, 1, 2, 1, 2, 0}, run).value, 0);
}

} // namespace
} // namespace coppice
