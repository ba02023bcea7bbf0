// ROCK's fast stages against plain versions of the paper's definitions.
#include "clouds.hpp"
#include "cluster/rock/labelling.hpp"
#include "cluster/rock/neighbours.hpp"
#include "cluster/rock/quick_math.hpp"

#include <numeric>

namespace coppice::rock {
namespace {

using clouds::Dice;
template <class T> using Square = std::vector<std::vector<T>>;

/// Baskets about a few typical ones, with copies, and items from frequent to unique.
Matrix baskets(Index rows, Index length, Dice& dice) {
  Matrix sets{{}, 0, {0}};
  const Index groups = 1 + dice.below(5);
  const double noise = dice.below(4) * 0.15;
  for (Index row = 0; row < rows; ++row) {
    Dice typical(dice.below(groups));
    for (Index i = 0, size = length - dice.below(1 + length / 3); i < size; ++i) {
      const Index usual = typical.below(2 * length);
      sets.values.push_back(dice.uniform() >= noise ? usual : dice.below(length << dice.below(8)));
    }
    sets.offsets.push_back(static_cast<Index>(sets.values.size()));
  }
  return sets;
}

/// In whole numbers, with theta in twentieths.
bool are_alike(const Points& points, Index a, Index b, Index twentieths) {
  std::vector<double> both;
  std::vector<double> either;
  const Matrix& sets = points.coordinates;
  std::ranges::set_intersection(sets.row(a), sets.row(b), std::back_inserter(both));
  std::ranges::set_union(sets.row(a), sets.row(b), std::back_inserter(either));
  return 20 * both.size() >= twentieths * either.size();
}

BitRows random_graph(Index size, Dice& dice) {
  BitRows graph(size);
  const Index groups = 1 + dice.below(4);
  const double inside = std::pow(dice.uniform(), dice.below(3) * 2.0);
  const double between = dice.below(2) * dice.uniform() * 0.3;
  for (Index a = 0; a < size; ++a) {
    for (Index b = 0; b < a; ++b) {
      const bool is_edge = dice.uniform() < (a % groups == b % groups ? inside : between);
      set_bit(graph.row(a), b, is_edge);
      set_bit(graph.row(b), a, is_edge);
    }
  }
  return graph;
}

Square<double> plain_links(const BitRows& graph) {
  Square<double> links(graph.size(), std::vector<double>(graph.size()));
  for (Index a = 0; a < graph.size(); ++a) {
    for (Index b = 0; b < a; ++b) {
      for (std::size_t word = 0; word < graph.width(); ++word) {
        links[b][a] = links[a][b] += std::popcount(graph.row(a)[word] & graph.row(b)[word]);
      }
    }
  }
  return links;
}

/// The paper's loop, looking at every pair before each merge.
class PlainRock {
public:
  PlainRock(const BitRows& graph, double f) : links_(plain_links(graph)), sizes_(graph.size(), 1) {
    for (Index size = 0; size <= graph.size(); ++size) {
      powers_.push_back(std::pow(size, 1 + 2 * f));
    }
  }

  double goodness(Index a, Index b) const {
    const double expected =
        powers_[sizes_[a] + sizes_[b]] - (powers_[sizes_[a]] + powers_[sizes_[b]]);
    return sizes_[a] == 0 || sizes_[b] == 0 ? 0 : links_[a][b] / expected;
  }

  Merge best() const {
    Merge best{};
    for (Index a = 0; a < sizes_.size(); ++a) {
      for (Index b = a + 1; b < sizes_.size() && sizes_[a] > 0; ++b) {
        best = goodness(a, b) > best.goodness ? Merge{goodness(a, b), a, b} : best;
      }
    }
    return best;
  }

  void merge(Index a, Index b) {
    sizes_[a] += std::exchange(sizes_[b], 0);
    for (Index other = 0; other < sizes_.size(); ++other) {
      links_[other][a] = links_[a][other] += links_[b][other];
    }
  }

private:
  Square<double> links_;
  std::vector<Index> sizes_;
  std::vector<double> powers_;
};

TEST(RockNeighbours, OfBasketsAreThoseAtLeastThetaAlikeTiesIncluded) {
  for (Index seed = 0; seed < 48; ++seed) {
    Dice dice(seed);
    const Index length = std::array<Index, 4>{3, 8, 40, 400}[seed % 4];
    const Index rows = 2 + dice.below(length < 40 ? 200 : 40);
    const Points points = points_of(baskets(rows, length, dice), {Metric::jaccard});
    const Index twentieths = dice.below(21);
    coppice::Run run(1 + seed % 3);
    const Similarity similarity(points, sample_rows(points, rows), run);
    const BitRows graph = neighbour_graph(similarity, twentieths / 20.0, run);
    const std::vector<Index>& point = similarity.sample().points;
    for (Index a = 0; a < rows; ++a) {
      std::vector<Word> expected(graph.width());
      for (Index b = 0; b < rows; ++b) {
        set_bit(expected, b, a != b && are_alike(points, point[a], point[b], twentieths));
      }
      ASSERT_TRUE(std::ranges::equal(graph.row(a), expected)) << "seed " << seed << ", row " << a;
    }
  }
}

Index neighbour_pairs(Matrix rows, const PointOptions& options, double theta) {
  coppice::Run run;
  const Points points = points_of(std::move(rows), options);
  const Similarity similarity(points, sample_rows(points, 100), run);
  return static_cast<Index>(neighbour_graph(similarity, theta, run).count() / 2);
}

TEST(RockNeighbours, OfNumbersAreWithinAShareOfTheLongestDistance) {
  const Matrix line{{0, 1, 3, 6, 10}, 1};
  for (const Metric metric : {Metric::gower, Metric::euclidean, Metric::manhattan}) {
    EXPECT_EQ(neighbour_pairs(line, {metric}, 0.9), 1U);
    EXPECT_EQ(neighbour_pairs(line, {metric}, 0.7), 4U);
    EXPECT_EQ(neighbour_pairs(line, {metric}, 0.71), 2U);
    EXPECT_EQ(neighbour_pairs(line, {metric}, 0), 10U);
  }
}

TEST(RockNeighbours, OfManyRowsAreThoseOfComparingEveryPair) {
  for (const Metric metric : {Metric::gower, Metric::cosine, Metric::haversine}) {
    Dice dice(static_cast<Index>(metric));
    Matrix rows{std::vector<double>(2 * (Similarity::largest_table + 70)), 2};
    std::ranges::generate(rows.values, [&] { return dice.uniform() * 80 - 40; });
    const Points points = points_of(rows, {metric});
    coppice::Run run(2);
    const Similarity similarity(points, sample_rows(points, no_index), run);
    const BitRows graph = neighbour_graph(similarity, 0.9, run);
    std::vector<double> alike(graph.size());
    for (Index a = 0; a < graph.size(); a += 5) {
      similarity.of_point(a, similarity.sample().points, alike);
      std::vector<Word> expected(graph.width());
      for (Index b = 0; b < graph.size(); ++b) {
        set_bit(expected, b, a != b && alike[b] >= 0.9);
      }
      ASSERT_TRUE(std::ranges::equal(graph.row(a), expected)) << "row " << a;
    }
  }
}

TEST(RockNeighbours, UnderHammingAgreeInAShareOfTheColumnsThatBothHave) {
  const double blank = std::numeric_limits<double>::quiet_NaN();
  const Matrix rows{{1, 1, 1, 1, 1, 1, 2, blank, 1, 3, 3, blank}, 4};
  EXPECT_EQ(neighbour_pairs(rows, {Metric::hamming}, 0.67), 0U);
  EXPECT_EQ(neighbour_pairs(rows, {Metric::hamming}, 0.66), 1U);
  EXPECT_EQ(neighbour_pairs(rows, {Metric::hamming}, 0.34), 1U);
  EXPECT_EQ(neighbour_pairs(rows, {Metric::hamming}, 0.33), 3U);
}

TEST(RockLinks, AreTheCommonNeighboursAndNeverCrossGroups) {
  for (Index seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    const BitRows graph = random_graph(seed % 8 == 0 ? 700 : 1 + dice.below(270), dice);
    coppice::Run run(1 + seed % 3);
    const std::vector<LinkedGroup> groups = linked_groups(graph);
    const std::vector<Links> links = count_links(graph, groups, run);
    Square<double> found(graph.size(), std::vector<double>(graph.size()));
    for (std::size_t group = 0; group < groups.size(); ++group) {
      const LinkedGroup& members = groups[group];
      for (Index a = 0; a < members.size(); ++a) {
        for (Index b = 0; b < members.size(); ++b) {
          found[members[a]][members[b]] = a == b ? 0 : links[group][a][b];
        }
      }
    }
    ASSERT_TRUE(found == plain_links(graph)) << "seed " << seed;
  }
}

TEST(RockMerges, AreThoseOfThePlainAlgorithmInOrder) {
  for (Index seed = 0; seed < 150; ++seed) {
    Dice dice(seed);
    const BitRows graph = random_graph(1 + dice.below(seed % 15 == 0 ? 200 : 60), dice);
    const double f = 0.01 + dice.uniform() * (seed % 5 == 0 ? 3 : 1);
    coppice::Run run(1 + seed % 3);
    PlainRock plain(graph, f);
    for (const Merge& merge : merge_by_goodness(graph, f, run)) {
      const Merge best = plain.best();
      ASSERT_EQ(std::pair(merge.a, merge.b), std::pair(best.a, best.b)) << "seed " << seed;
      ASSERT_NEAR(merge.goodness, best.goodness, 1e-9 * best.goodness) << "seed " << seed;
      plain.merge(merge.a, merge.b);
    }
    ASSERT_EQ(plain.best().goodness, 0) << "links remain, seed " << seed;
  }
}

TEST(RockMerges, SumLinksPastThirtyTwoBits) {
  constexpr Index size = 2700;
  BitRows graph(size);
  for (Index a = 0; a < size; ++a) {
    std::ranges::fill(graph.row(a).first(size / word_bits), ~Word{0});
    graph.row(a)[size / word_bits] = (Word{1} << size % word_bits) - 1;
    clear_bit(graph.row(a), a);
  }
  // Under so high an f the smallest clusters merge first, and the last two are both large.
  constexpr double f = 2;
  coppice::Run run;
  const std::vector<Merge> merges = merge_by_goodness(graph, f, run);
  const Cut halves = plain_cut(size, merges, size - 2);
  const auto first = static_cast<double>(std::ranges::count(halves.cluster_of, 0U));
  const double links = first * (size - first) * (size - 2);
  ASSERT_GT(links, 0x1p32);
  const auto power = [](double n) { return std::pow(n, 1 + 2 * f); };
  const double goodness = links / (power(size) - power(first) - power(size - first));
  EXPECT_NEAR(merges.back().goodness, goodness, 1e-9 * goodness);
}

TEST(RockLabelling, GivesEachOtherRowToTheClusterWithTheMostNeighboursForItsSize) {
  Index labelled = 0;
  for (Index seed = 0; seed < 16; ++seed) {
    Dice dice(seed);
    const Points points = points_of(baskets(260, 8, dice), {Metric::jaccard});
    const Index twentieths = 4 + dice.below(10);
    const Threshold threshold = Threshold::at(twentieths / 20.0, {});
    coppice::Run run(1 + seed % 3);
    Histories histories(Similarity(points, sample_rows(points, 40 + dice.below(150)), run));
    const Sample& sample = histories.sample();
    const std::vector<Merge> merges = histories.at(threshold, run)->merges;
    const Cut cut = plain_cut(sample.size(), merges, merges.size() * 9 / 10);
    std::vector<Index> all(points.size());
    std::iota(all.begin(), all.end(), 0);
    const std::vector<Index> found =
        label_by_neighbours(histories.similarity(), cut, threshold, all, {}, run);

    for (const Index point : all) {
      if (std::ranges::binary_search(sample.points, point)) {
        continue;
      }
      std::vector<double> scores(cut.count);
      for (Index member = 0; member < sample.size(); ++member) {
        const Index cluster = cut.cluster_of[member];
        if (are_alike(points, point, sample.points[member], twentieths)) {
          scores[cluster] +=
              std::pow(std::ranges::count(cut.cluster_of, cluster) + 1, -threshold.f);
        }
      }
      const double score = found[point] == no_index ? 0 : scores[found[point]];
      ASSERT_NEAR(score, std::ranges::max(scores), 1e-9) << "seed " << seed;
      ASSERT_EQ(found[point] == no_index, score == 0) << "seed " << seed;
      labelled += score > 0 ? 1 : 0;
    }
  }
  EXPECT_GT(labelled, 500U);
}

TEST(RockDefault, LabelsEveryKindOfAwkwardTableAndRepeatsItselfFromItsSettings) {
  for (Index seed = 0; seed < 120; ++seed) {
    Dice dice(seed);
    const Index rows = 1 + dice.below(seed % 2 == 0 ? 8 : 70);
    const std::array<clouds::Cloud, 4> kinds{{
        {baskets(rows, 1 + dice.below(8), dice), {Metric::jaccard}},
        {clouds::positions(seed % clouds::shape_count, rows, 2, dice), {Metric::euclidean}},
        clouds::coded(Metric::hamming, rows, 5, dice),
        clouds::coded(Metric::gower, rows, 5, dice),
    }};
    const auto& [table, options] = kinds[dice.below(4)];
    const Index k = 1 + dice.below(std::min<Index>(points_of(table, options).size(), 6));
    const Parameters asked = seed % 3 == 0 ? Parameters{} : Parameters{{"k", k}};
    SCOPED_TRACE(seed);
    try {
      const Result result = cluster_rows("rock", table, asked, options);
      const bool ran_out = std::ranges::count(result.notices, "links-ran-out", &Message::code) > 0;
      EXPECT_EQ(result.cluster_count() > result.resolved.at("k"), ran_out);
      EXPECT_GE(result.cluster_count(), result.resolved.at("k"));
      EXPECT_EQ(cluster_rows("rock", table, result.resolved, options, 3).labels, result.labels);
    } catch (const Refusal& refusal) {
      // Only where the closest rows are not alike at all.
      EXPECT_TRUE(std::string_view(refusal.what()).starts_with("no-neighbours")) << refusal.what();
      EXPECT_TRUE(std::string_view(refusal.what()).ends_with(" 0")) << refusal.what();
    }
  }
}

TEST(QuickMath, AgreesWithTheStandardLibrary) {
  for (int step = 0; step < 2000; ++step) {
    const float x = static_cast<float>(step) * -0.00999F;
    EXPECT_NEAR(quick_exp(simd::splat(x))[1] / std::exp(x), 1, 1e-5) << x;
    EXPECT_NEAR(quick_log(simd::splat(std::exp(2 * x + 20)))[2], 2 * x + 20, 1e-5) << x;
  }
  EXPECT_EQ(quick_exp(simd::splat(-std::numeric_limits<float>::infinity()))[0], 0);
}

} // namespace
} // namespace coppice::rock
