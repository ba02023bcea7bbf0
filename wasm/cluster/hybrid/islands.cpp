#include "cluster/hybrid/islands.hpp"

#include "base/union_find.hpp"
#include "hierarchy/pieces.hpp"

namespace coppice::hybrid {

std::vector<std::vector<Index>> find_islands(const SpanningTree& tree, const IslandRule& rule) {
  struct Part {
    Index size = 1;
    /// The length of the edges that hold its bulk together, in multiples of `unit`. A merge counts
    /// by how even it is, so stragglers hardly raise this.
    float level = 0;
  };
  const double unit =
      std::max(tree.edges[tree.edges.size() / 2].weight, tree.edges.back().weight * 1e-30);
  std::vector<Part> parts(tree.edges.size() + 1);
  std::vector<bool> is_island(parts.size());
  UnionFind sets(parts.size());
  for (const Edge& edge : tree.edges) {
    const Index a = sets.find(edge.a);
    const Index b = sets.find(edge.b);
    const auto length = static_cast<float>(edge.weight / unit);
    const auto [small, large] =
        std::minmax(parts[a], parts[b], [](Part x, Part y) { return x.size < y.size; });
    if (small.size >= rule.least_size) {
      for (const Index side : {a, b}) {
        if (parts[side].size <= rule.most_size && edge.weight > rule.least_gap &&
            length > rule.least_ratio * parts[side].level) {
          is_island[side] = true;
        }
      }
      if (is_island[a] || is_island[b]) {
        continue;
      }
    }
    const Index size = small.size + large.size;
    const float evenness = static_cast<float>(2 * small.size) / static_cast<float>(size);
    parts[std::min(a, b)] = {size, large.level + evenness * (length - large.level)};
    is_island[std::min(a, b)] = is_island[a] || is_island[b];
    sets.unite(a, b);
  }

  std::vector<std::vector<Index>> islands;
  for (Index point = 0; point < parts.size(); ++point) {
    if (const Index root = sets.find(point); is_island[root]) {
      // A root is its set's first point, and its size is no longer needed.
      if (root == point) {
        parts[root].size = islands.size();
        islands.emplace_back();
      }
      islands[parts[root].size].push_back(point);
    }
  }
  return islands;
}

void label_islands(std::span<const std::vector<Index>> islands, std::span<Label> labels) {
  if (islands.empty()) {
    return;
  }
  std::vector<Index> sizes(static_cast<std::size_t>(std::ranges::max(labels)) + 1);
  for (const Label label : labels) {
    ++sizes[label];
  }
  for (const std::vector<Index>& island : islands) {
    Label label = labels[island[island.size() / 2]];
    const auto shared =
        std::ranges::count(island, label, [&](Index point) { return labels[point]; });
    if (2 * static_cast<Index>(shared) <= sizes[label]) {
      label = static_cast<Label>(sizes.size());
      sizes.push_back(0);
    }
    for (const Index point : island) {
      --sizes[std::exchange(labels[point], label)];
      ++sizes[label];
    }
  }
}

std::vector<Label> plain_groups(const Points& points, const SpanningTree& tree) {
  constexpr double plain_ratio = 3;
  constexpr Index many_rows = 5;
  const std::vector<Edge>& edges = tree.edges;
  std::size_t kept = std::ranges::min(points.multiplicity) >= many_rows ? 0 : edges.size();
  // Among the shortest edges, large ratios come by chance.
  for (std::size_t i = edges.size(); i-- > std::max<std::size_t>(edges.size() / 2, 1);) {
    kept = edges[i].weight > plain_ratio * edges[i - 1].weight ? i : kept;
  }
  kept = std::max<std::size_t>(kept, count_up_to(edges, 0));
  Run run;
  const std::vector<Label> labels = label_pieces(points.size(), std::span(edges).first(kept), run);
  std::vector<Index> rows(points.size());
  for (Index point = 0; point < points.size(); ++point) {
    rows[labels[point] - 1] += points.multiplicity[point];
  }
  // One group and its outliers are one cluster.
  const auto groups = std::ranges::count_if(rows, [](Index count) { return count > 1; });
  return groups > 1 ? labels : std::vector<Label>(points.size(), 1);
}

} // namespace coppice::hybrid
