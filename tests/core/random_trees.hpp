#pragma once

#include "base/edge.hpp"
#include "base/hash.hpp"
#include "base/union_find.hpp"

#include <map>
#include <span>
#include <vector>

namespace coppice {

struct RandomTree {
  std::vector<Edge> edges;
  std::vector<Index> sizes;
};

/// By its seed, bushy or stringy, with many ties or few, and with nodes of several rows or of one.
inline RandomTree random_tree(std::uint64_t seed) {
  std::uint64_t state = mix(seed);
  const auto below = [&](Index bound) { return static_cast<Index>((state = mix(state)) % bound); };
  const Index nodes = 2 + below(50);
  const Index reach = seed % 2 == 0 ? nodes : 3;
  const Index lengths = seed % 3 == 0 ? 5 : 1000;
  RandomTree tree;
  for (Index node = 0; node < nodes; ++node) {
    tree.sizes.push_back(seed % 5 < 2 && below(4) == 0 ? 1 + below(6) : 1);
    if (node > 0) {
      tree.edges.push_back({1.0 + below(lengths), node - 1 - below(std::min(node, reach)), node});
    }
  }
  std::ranges::sort(tree.edges, std::less{});
  return tree;
}

/// Numbers labels from 0 in order of first use, so that equal partitions are equal lists.
template <class T> std::vector<Index> renumbered(const std::vector<T>& labels) {
  std::map<T, Index> numbers;
  std::vector<Index> result(labels.size());
  std::ranges::transform(labels, result.begin(), [&](T label) {
    return numbers.try_emplace(label, numbers.size()).first->second;
  });
  return result;
}

/// Each node's component, from 0, under the edges for whose places `is_kept` holds.
template <class IsKept> std::vector<Index> components_of(const RandomTree& tree, IsKept is_kept) {
  UnionFind sets(tree.sizes.size());
  for (Index edge = 0; edge < tree.edges.size(); ++edge) {
    if (is_kept(edge)) {
      sets.unite(tree.edges[edge].a, tree.edges[edge].b);
    }
  }
  return std::move(sets).into_sets();
}

inline std::vector<Index> totals_by(const std::vector<Index>& groups,
                                    std::span<const Index> amounts) {
  std::vector<Index> totals(std::ranges::max(groups) + 1);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    totals[groups[i]] += amounts[i];
  }
  return totals;
}

} // namespace coppice
