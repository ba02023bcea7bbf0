#include "mst/row_tree.hpp"

namespace coppice {
namespace {

/// An edge from each copy to its point's first row, shortest first. Under mutual reachability a
/// copy is as far from its point as the core distance.
std::vector<Edge> copy_edges(const Points& points, const SpanningTree& tree) {
  if (points.size() == points.row_count()) {
    return {};
  }
  std::vector<std::uint8_t> spanned(points.size(), tree.edges.size() + 1 == points.size() ? 1 : 0);
  for (const Edge& edge : tree.edges) {
    spanned[edge.a] = spanned[edge.b] = 1;
  }
  std::vector<Edge> copies;
  for (Index row = 0; row < points.row_count(); ++row) {
    const Index point = points.point_of_row[row];
    if (point != no_index && spanned[point] != 0 && points.first_row[point] != row) {
      const double weight = tree.core_distances.empty() ? 0 : tree.core_distances[point];
      copies.push_back({weight, points.first_row[point], row});
    }
  }
  if (!tree.core_distances.empty()) {
    std::ranges::stable_sort(copies, {}, &Edge::weight);
  }
  return copies;
}

} // namespace

RowTree row_tree(const Points& points, const SpanningTree& tree, Run& run) {
  const std::vector<Edge> copies = copy_edges(points, tree);
  const std::size_t size = tree.edges.size() + copies.size();
  RowTree rows{std::vector<Index>(size), std::vector<Index>(size), std::vector<double>(size),
               std::vector<std::uint8_t>(size)};
  const auto put = [&](std::size_t at, Index source, Index target, double weight,
                       std::uint8_t round) {
    rows.source[at] = source;
    rows.target[at] = target;
    rows.weight[at] = weight;
    rows.round[at] = round;
  };
  // A merge of the two sorted lists, copies first among equals.
  run.for_each(tree.edges.size(), Run::light, [&](std::size_t i) {
    const auto [weight, a, b] = tree.edges[i];
    const auto before =
        std::ranges::upper_bound(copies, weight, {}, &Edge::weight) - copies.begin();
    put(i + before, points.first_row[a], points.first_row[b], weight, tree.rounds[i]);
  });
  for (std::size_t i = 0, before = 0; i < copies.size(); ++i) {
    while (before < tree.edges.size() && tree.edges[before].weight < copies[i].weight) {
      ++before;
    }
    put(i + before, copies[i].a, copies[i].b, copies[i].weight, 0);
  }
  return rows;
}

} // namespace coppice
