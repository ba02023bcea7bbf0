#include "base/union_find.hpp"
#include "clouds.hpp"
#include "metric/measures.hpp"

namespace coppice {
namespace {

constexpr Index seeds = 13 * clouds::shape_count * 2;

/// Every key, as a square table.
Matrix all_keys(const Points& points) {
  const Keys keys(points);
  Matrix table{std::vector<double>(std::size_t{points.size()} * points.size()), points.size()};
  for (Index a = 0; a < points.size(); ++a) {
    for (Index b = 0; b < a; ++b) {
      table.row(a)[b] = table.row(b)[a] = keys.between(a, b);
    }
  }
  return table;
}

std::vector<Edge> others_by_key(const Matrix& keys, Index point, std::size_t count) {
  std::vector<Edge> others;
  for (Index other = 0; other < keys.columns; ++other) {
    if (other != point) {
      others.push_back({keys.row(point)[other], other, other});
    }
  }
  count = std::min(count, others.size());
  std::partial_sort(others.begin(), others.begin() + count, others.end());
  others.resize(count);
  return others;
}

std::vector<double> core_keys(const Points& points, const Matrix& keys, Index min_samples) {
  std::vector<double> cores(points.size());
  for (Index point = 0; point < points.size(); ++point) {
    Index rows = points.multiplicity[point];
    for (const Edge& other : others_by_key(keys, point, min_samples - 1)) {
      cores[point] = rows < min_samples ? other.weight : cores[point];
      rows += points.multiplicity[other.a];
    }
  }
  return cores;
}

std::vector<Edge> prim(const Matrix& keys, const std::vector<double>& cores) {
  const auto size = static_cast<Index>(cores.size());
  std::vector<Edge> best(size, {infinity, no_index, no_index});
  std::vector<std::uint8_t> joined(size);
  std::vector<Edge> edges;
  for (Index last = 0; edges.size() + 1 < size; edges.push_back(best[last])) {
    joined[last] = 1;
    Index next = no_index;
    for (Index other = 0; other < size; ++other) {
      if (joined[other] == 0) {
        const double key = std::max({keys.row(last)[other], cores[last], cores[other]});
        best[other] = std::min(best[other], Edge::between(last, other, key));
        next = next == no_index || best[other] < best[next] ? other : next;
      }
    }
    last = next;
  }
  std::ranges::sort(edges, std::less{});
  return edges;
}

/// Among tied edges any choice is right, but all minimum spanning trees have the same keys.
void expect_prims_tree(Dataset& dataset, const Matrix& keys, Index min_samples, Run& run) {
  SCOPED_TRACE(min_samples);
  const Keys measure(dataset.points());
  const std::vector<double> cores = core_keys(dataset.points(), keys, min_samples);
  const auto tree = dataset.tree(run, min_samples);
  UnionFind joined(cores.size());
  std::vector<double> taken;
  for (const auto [weight, a, b] : tree->edges) {
    taken.push_back(std::max({keys.row(a)[b], cores[a], cores[b]}));
    ASSERT_EQ(weight, measure.distance(taken.back()));
    ASSERT_LT(a, b);
    ASSERT_TRUE(joined.unite(a, b));
  }
  ASSERT_TRUE(std::ranges::is_sorted(tree->edges, {}, &Edge::weight));
  std::ranges::sort(taken);
  ASSERT_TRUE(std::ranges::equal(taken, prim(keys, cores), {}, {}, &Edge::weight));
  ASSERT_EQ(tree->core_distances.size(), min_samples > 1 ? cores.size() : 0);
  for (std::size_t point = 0; point < tree->core_distances.size(); ++point) {
    ASSERT_EQ(tree->core_distances[point], measure.distance(cores[point]));
  }
}

void expect_nearest(Dataset& dataset, const Matrix& keys, Index k, Run& run) {
  const Neighbours neighbours = dataset.neighbours(run, k);
  for (Index point = 0; point < keys.columns; ++point) {
    const std::vector<Edge> expected = others_by_key(keys, point, k);
    ASSERT_TRUE(std::ranges::equal(neighbours.of(point), expected, {}, {}, &Edge::a)) << point;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      ASSERT_EQ(neighbours.distances_of(point)[i], dataset.points().distance(point, expected[i].a));
    }
  }
}

void expect_all_within(Dataset& dataset, const Matrix& keys, Run& run) {
  const Keys measure(dataset.points());
  const Index size = dataset.points().size();
  // Each radius is the distance to some point, which tests the boundary.
  std::vector<double> radii(size);
  for (Index point = 0; point < size; ++point) {
    radii[point] = point % 5 == 0 ? -1 : measure.distance(keys.row(point)[(point + 3) % size]);
  }
  std::vector<std::vector<Index>> found(size);
  dataset.within(run, radii,
                 [&](Index point, Index other, double) { found[point].push_back(other); });
  for (Index point = 0; point < size; ++point) {
    std::vector<Index> expected;
    for (Index other = 0; other < size; ++other) {
      if (other != point && measure.distance(keys.row(point)[other]) <= radii[point]) {
        expected.push_back(other);
      }
    }
    std::ranges::sort(found[point]);
    ASSERT_EQ(found[point], expected) << point;
  }
}

TEST(Search, TreesNeighboursAndRangesMatchBruteForceUnderEveryMetric) {
  for (Index seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    clouds::Cloud cloud = clouds::cloud_of(seed);
    coppice::Run run(1 + seed % 3);
    Dataset dataset(make_points(std::move(cloud.rows), cloud.options, run));
    const Matrix keys = all_keys(dataset.points());
    const Index count = seed % 23 == 0 ? 230 : 2 + seed % 23;
    expect_prims_tree(dataset, keys, 1, run);
    expect_prims_tree(dataset, keys, count, run);
    if (seed % 2 == 0) {
      expect_nearest(dataset, keys, count - 1, run);
    } else {
      expect_all_within(dataset, keys, run);
    }
  }
}

TEST(Search, DeepTreesMatchPrim) {
  for (Index shape = 0; shape < clouds::shape_count; ++shape) {
    SCOPED_TRACE(shape);
    clouds::Dice dice(shape);
    coppice::Run run(2);
    Dataset dataset(
        points_of(clouds::positions(shape, 2100, shape % 3 == 1 ? 14 : 2 + shape % 3, dice)));
    expect_prims_tree(dataset, all_keys(dataset.points()), shape % 2 == 0 ? 1 : 5, run);
  }
}

TEST(Search, ResultsDependOnNeitherRowOrderNorThreads) {
  for (Index shape = 0; shape < clouds::shape_count; shape += 2) {
    SCOPED_TRACE(shape);
    clouds::Dice dice(shape);
    const Matrix rows = clouds::positions(shape, shape % 4 == 2 ? 132000 : 20000, 2, dice);
    std::vector<Index> order(rows.rows());
    for (Index i = 0; i < order.size(); ++i) {
      order[i] = i;
      std::swap(order[i], order[dice.below(i + 1)]);
    }
    coppice::Run run;
    const Result plain = cluster_rows("mst", rows, {{"k", 9}});
    const Result shuffled = cluster_rows("mst", rows.select(order, run), {{"k", 9}}, {}, 4);
    EXPECT_EQ(plain.tree->edges, shuffled.tree->edges);
    for (Index i = 0; i < order.size(); ++i) {
      ASSERT_EQ(shuffled.labels[i], plain.labels[order[i]]);
    }
  }
}

} // namespace
} // namespace coppice
