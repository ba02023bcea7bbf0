#include "hierarchy/dendrogram.hpp"

#include "base/union_find.hpp"

namespace coppice {

Dendrogram make_dendrogram(std::span<const Edge> edges, std::span<const Index> leaf_sizes) {
  const auto leaves = static_cast<Index>(leaf_sizes.size());
  Dendrogram dendrogram{std::vector<Dendrogram::Merge>(edges.size()),
                        {leaf_sizes.begin(), leaf_sizes.end()}};
  UnionFind sets(leaves);
  std::vector<Index> node_of_set(leaves);
  std::iota(node_of_set.begin(), node_of_set.end(), Index{0});
  for (Index i = 0; i < edges.size(); ++i) {
    const Index a = sets.find(edges[i].a);
    const Index b = sets.find(edges[i].b);
    dendrogram.merges[i] = {node_of_set[a], node_of_set[b]};
    sets.unite(a, b);
    node_of_set[std::min(a, b)] = leaves + i;
  }
  // In a pass of its own, these scattered reads do not wait for the searches above.
  std::vector<Index>& sizes = dendrogram.sizes;
  sizes.resize(leaves + edges.size());
  for (Index i = 0; i < edges.size(); ++i) {
    sizes[leaves + i] = sizes[dendrogram.merges[i].left] + sizes[dendrogram.merges[i].right];
  }
  return dendrogram;
}

} // namespace coppice
