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
  const auto put = [&](std::size_t at, const Edge& edge) {
    rows.source[at] = edge.a;
    rows.target[at] = edge.b;
    rows.weight[at] = edge.weight;
  };
  // A merge of the two sorted lists, copies first among equals.
  run.for_chunks(tree.edges.size(), Run::light, [&](std::size_t begin, std::size_t end, unsigned) {
    std::size_t before = count_up_to(copies, tree.edges[begin].weight);
    const std::size_t first = begin + before;
    for (std::size_t i = begin; i < end; ++i) {
      while (before < copies.size() && copies[before].weight <= tree.edges[i].weight) {
        ++before;
      }
      put(i + before, tree.edges[i]);
    }
    // On its own, this loop is so short that many cache misses overlap.
    const Index* const first_row = points.first_row.data();
    Index* const source = rows.source.data();
    Index* const target = rows.target.data();
    for (std::size_t at = first; at < end + before; ++at) {
      source[at] = first_row[source[at]];
      target[at] = first_row[target[at]];
    }
  });
  for (std::size_t i = 0, before = 0; i < copies.size(); ++i) {
    while (before < tree.edges.size() && tree.edges[before].weight < copies[i].weight) {
      ++before;
    }
    put(i + before, copies[i]);
    rows.is_copy[i + before] = 1;
  }
  return rows;
}

} // namespace coppice
