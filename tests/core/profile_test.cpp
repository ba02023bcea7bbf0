#include "analysis/contrast.hpp"
#include "analysis/item_profile.hpp"
#include "analysis/number_profile.hpp"
#include "analysis/typical_rows.hpp"
#include "base/hash.hpp"
#include "support.hpp"

#include <cmath>

namespace coppice {
namespace {

const double blank = std::nan("");

NumberProfile numbers(const std::vector<double>& values, const std::vector<Label>& labels,
                      ClusterRange range, Index bins = 4) {
  Run run;
  return profile_numbers(values, labels, range, bins, run);
}

TEST(NumberProfile, TellsLowMiddleAndHigh) {
  std::vector<double> values(90);
  std::iota(values.begin(), values.end(), 0.0);
  std::vector<Label> labels(90);
  std::ranges::transform(values, labels.begin(), [](double x) { return int(x / 30) + 1; });
  const NumberProfile profile = numbers(values, labels, {1, 3}, 3);
  const std::vector<std::pair<double, double>> ranges{{-infinity, 29}, {30, 59}, {60, infinity}};
  for (std::size_t i = 0; i < 3; ++i) {
    const NumberContrast& contrast = profile.contrasts[i];
    EXPECT_EQ(std::pair(contrast.low, contrast.high), ranges[i]);
    EXPECT_EQ(std::pair(contrast.share, contrast.other_share), std::pair(1.0, 0.0));
    EXPECT_GT(contrast.strength, 1);
  }
  EXPECT_EQ(profile.contrasts[0].other_median, 59.5);
  EXPECT_EQ(profile.histograms, (std::vector<Index>{30, 30, 30, 30, 0, 0, 0, 30, 0, 0, 0, 30}));
}

TEST(NumberProfile, OneRowInTheMiddleIsNotSetApart) {
  EXPECT_LT(numbers({1, 2, 3, 4, 5}, {1, 1, 2, 1, 1}, {2, 1}).contrasts[0].strength, 1);
  EXPECT_GT(numbers({1, 2, 3, 4, 5}, {1, 1, 1, 1, 2}, {2, 1}).contrasts[0].strength, 1);
}

TEST(NumberProfile, SurvivesEmptyConstantAndHugeColumns) {
  EXPECT_EQ(numbers({blank, blank}, {1, 2}, {1, 2}).contrasts[0].count, 0);
  EXPECT_EQ(numbers({0.0, -0.0}, {1, 2}, {1, 2}).contrasts[0].strength, 0);
  EXPECT_EQ(numbers({1, 2}, {1, 1}, {1, 1}).contrasts[0].strength, 0);
  const NumberProfile huge = numbers({-1e308, 1e308, 0}, {1, 1, 1}, {1, 1}, 3);
  EXPECT_TRUE(std::isnan(huge.contrasts[0].other_median));
  EXPECT_EQ(huge.histograms, std::vector<Index>(6, 1));
}

double share_in(const std::vector<double>& values, double low, double high) {
  const auto inside =
      std::ranges::count_if(values, [&](double x) { return low <= x && x <= high; });
  return static_cast<double>(inside) / static_cast<double>(values.size());
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

void check_against_every_range(const NumberContrast& found, const std::vector<double>& own,
                               const std::vector<double>& others) {
  const auto lead = [&](double low, double high) {
    return share_in(own, low, high) - share_in(others, low, high);
  };
  double open = 0;
  double closed = 0;
  for (const double low : own) {
    open = std::max({open, lead(low, infinity), lead(-infinity, low)});
    for (const double high : own) {
      closed = std::max(closed, lead(low, high));
    }
  }
  const bool is_closed = closed - open > chance_scale(found.count, found.other_count);
  EXPECT_NEAR(found.share - found.other_share, is_closed ? closed : open, 1e-12);
  EXPECT_DOUBLE_EQ(found.share, share_in(own, found.low, found.high));
  EXPECT_DOUBLE_EQ(found.other_share, share_in(others, found.low, found.high));

  EXPECT_EQ(found.count, static_cast<double>(own.size()));
  EXPECT_EQ(found.median, median_of(own));
  EXPECT_EQ(found.other_median, median_of(others));
}

TEST(NumberProfile, AgreesWithTryingEveryRange) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    std::vector<double> values;
    std::vector<Label> labels;
    for (std::uint64_t i = 0; i < 150; ++i) {
      labels.push_back(static_cast<Label>(mix(seed << 16U | i) % 5));
      const auto noise = static_cast<double>(mix(seed << 32U | i) % (3 + seed));
      values.push_back(i % 17 == 0 ? blank : noise + 2.0 * labels.back() - 9);
    }
    const NumberProfile profile = numbers(values, labels, {2, 3});
    for (Label label = 2; label < 5; ++label) {
      std::vector<double> own;
      std::vector<double> others;
      for (std::size_t row = 0; row < values.size(); ++row) {
        if (!std::isnan(values[row])) {
          (labels[row] == label ? own : others).push_back(values[row]);
        }
      }
      check_against_every_range(profile.contrasts[label - 2], own, others);
    }
  }
}

TEST(NumberBands, KeepFewValuesAndShareOutMany) {
  coppice::Run serial;
  const std::vector<double> values{5, blank, 1, 5, 2, 9, 7};
  EXPECT_EQ(band_numbers(values, 5, 2, serial).codes, (std::vector<int>{2, -1, 0, 2, 1, 4, 3}));
  const NumberBands thirds = band_numbers(values, 4, 3, serial);
  EXPECT_EQ(thirds.codes, (std::vector<int>{1, -1, 0, 1, 0, 2, 2}));
  EXPECT_EQ(thirds.low, (std::vector<double>{1, 5, 7}));
  EXPECT_EQ(thirds.high, (std::vector<double>{2, 5, 9}));
}

TEST(ItemProfile, PrefersTheTellingCategoryToTheCommonest) {
  const ItemRows column{{0, 0, 0, 1, 1, -1, 0, 0, 0, 2}, {}, 3};
  const std::vector<Label> labels{1, 1, 1, 1, 1, 1, 2, 2, 2, 0};
  const ItemContrast first = profile_items(column, labels, {1, 2}, 1).at(0);
  EXPECT_EQ(std::tuple(first.item, first.share, first.other_share), std::tuple(1, 0.4, 0));
  EXPECT_EQ(std::tuple(first.commonest, first.commonest_share, first.count), std::tuple(0, 0.6, 5));
}

TEST(ItemProfile, AgreesWithCountingEveryItemOfBaskets) {
  constexpr Index items = 12;
  ItemRows baskets{{}, {0}, items};
  std::vector<Label> labels;
  for (Index row = 0; row < 300; ++row) {
    labels.push_back(static_cast<Label>(row % 4));
    for (Index item = 0; item < items; ++item) {
      if (item == 0 || mix(row * items + item) % 8 < (item + row % 4 * 3) % 7) {
        baskets.codes.push_back(static_cast<int>(item));
      }
    }
    baskets.offsets.push_back(static_cast<Index>(baskets.codes.size()));
  }
  const std::vector<ItemContrast> found = profile_items(baskets, labels, {1, 3}, items);
  ASSERT_EQ(found.size(), 3 * items);
  for (std::size_t i = 0; i < found.size(); ++i) {
    double own = 0;
    double others = 0;
    for (Index row = 0; row < labels.size(); ++row) {
      (labels[row] == found[i].place + 1 ? own : others) +=
          static_cast<double>(std::ranges::count(baskets.of(row), found[i].item));
    }
    EXPECT_EQ(std::pair(found[i].share, found[i].other_share), std::pair(own / 75, others / 225));
    EXPECT_TRUE(i % items == 0 || found[i].strength <= found[i - 1].strength);
  }
}

TEST(Crosstab, GathersRareCategoriesAndMissingValues) {
  const ItemRows column{{2, 2, 0, 1, -1, 2, 1}, {}, 4};
  const std::vector<Label> labels{1, 1, 1, 2, 2, 0, 2};
  const Crosstab table = cross_tabulate(column, labels, {1, 2}, 2);
  EXPECT_EQ(table.categories, (std::vector<Index>{1, 2}));
  EXPECT_EQ(table.counts, (std::vector<Index>{2, 3, 1, 1, 0, 2, 1, 0, 2, 0, 0, 1}));
  EXPECT_EQ(cross_tabulate(column, labels, {1, 1}, 2).categories, (std::vector<Index>{2, 0}));
  EXPECT_EQ(cross_tabulate(column, labels, {1, 2}, 3).categories, (std::vector<Index>{0, 1, 2}));
}

double total_distance(const Points& points, const std::vector<Label>& labels, Index row) {
  double total = 0;
  for (Index other = 0; other < labels.size(); ++other) {
    if (labels[other] == labels[row]) {
      total += points.distance(points.point_of_row[row], points.point_of_row[other]);
    }
  }
  return total;
}

TEST(TypicalRows, AreMedoidsOfSmallClustersAndCloseInLargeOnes) {
  for (const Metric metric : {Metric::euclidean, Metric::manhattan, Metric::gower}) {
    Matrix rows{{}, 3};
    std::vector<Label> labels;
    for (std::uint64_t i = 0; i < 1500; ++i) {
      labels.push_back(i < 80 ? 2 : 1);
      for (std::uint64_t column = 0; column < 3; ++column) {
        rows.values.push_back(static_cast<double>(mix(i * 3 + column) % (i % 3 == 0 ? 2 : 40)));
      }
    }
    const Points points = points_of(rows, {metric});
    std::vector<double> least(3, infinity);
    for (Index row = 0; row < labels.size(); row += row < 80 ? 1 : 7) {
      least[labels[row]] = std::min(least[labels[row]], total_distance(points, labels, row));
    }
    coppice::Run threaded(2);
    const std::vector<Index> typical = typical_rows(points, labels, {1, 2}, threaded);
    EXPECT_LT(total_distance(points, labels, typical[0]), least[1] * 1.02);
    EXPECT_DOUBLE_EQ(total_distance(points, labels, typical[1]), least[2]);
  }
}

TEST(TypicalRows, CountCopies) {
  coppice::Run serial;
  const std::vector<Label> labels(7, 1);
  const Points points = points_of({{1, 2, 3, 9, 9, 9, 9}, 1});
  EXPECT_EQ(typical_rows(points, labels, {1, 1}, serial), std::vector<Index>{3});
}

} // namespace
} // namespace coppice
