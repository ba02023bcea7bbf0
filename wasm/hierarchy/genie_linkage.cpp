#include "hierarchy/genie_linkage.hpp"

#include "base/union_find.hpp"
#include "hierarchy/size_inequality.hpp"

namespace coppice {

std::vector<Label> GenieLinkage::labels(Index k) const {
  const std::size_t merges = joins.size() - k;
  std::vector<Label> labels(joins.size());
  Label count = 0;
  for (std::size_t node = 0; node < joins.size(); ++node) {
    labels[node] = joins[node].merge < merges ? labels[joins[node].node] : ++count;
  }
  return labels;
}

GenieLinkage genie_linkage(std::span<const Edge> edges, std::span<const Index> node_sizes,
                           double gini_threshold, Run& run) {
  struct Open {
    Index a;
    Index b;
    /// no_index once it is used.
    Index edge;
  };
  std::vector<Open> open(edges.size());
  Index zeros = 0;
  for (Index edge = 0; edge < edges.size(); ++edge) {
    open[edge] = {edges[edge].a, edges[edge].b, edge};
    zeros += edges[edge].weight == 0 ? 1 : 0;
  }
  UnionFind sets(node_sizes.size());
  std::vector<Index> sizes(node_sizes.begin(), node_sizes.end());
  SizeInequality inequality(sizes);
  GenieLinkage linkage{std::vector<Index>(edges.size()), std::vector<std::uint8_t>(edges.size()),
                       std::vector<GenieLinkage::Join>(sizes.size(), {no_index, no_index})};

  const auto touches = [&](Open& edge, Index size) {
    if (edge.edge == no_index) {
      return false;
    }
    edge.a = sets.find(edge.a);
    edge.b = sets.find(edge.b);
    return std::min(sizes[edge.a], sizes[edge.b]) == size;
  };
  // No new cluster has the smallest size, so the search for one goes on from where it stopped until
  // that size rises. At most n / size edges are open then, so all the searches take O(n log n).
  std::size_t shortest = 0;
  std::size_t searched = 0;
  Index smallest = inequality.smallest();
  for (Index merge = 0; merge < edges.size(); ++merge) {
    if (inequality.smallest() != smallest) {
      smallest = inequality.smallest();
      std::erase_if(open, [](const Open& edge) { return edge.edge == no_index; });
      shortest = searched = 0;
    }
    while (open[shortest].edge == no_index) {
      ++shortest;
    }
    std::size_t taken = shortest;
    if (merge >= zeros && inequality.gini() > gini_threshold) {
      searched = std::max(searched, shortest);
      while (!touches(open[searched], smallest)) {
        ++searched;
      }
      taken = searched;
    }

    const auto [low, high] = std::minmax({sets.find(open[taken].a), sets.find(open[taken].b)});
    sets.unite(low, high);
    inequality.merge(sizes[low], sizes[high]);
    sizes[low] += sizes[high];
    linkage.edges[merge] = std::exchange(open[taken].edge, no_index);
    linkage.forced[merge] = taken == shortest ? 0 : 1;
    linkage.joins[high] = {merge, low};
    if (merge % Run::light == 0) {
      run.report(static_cast<double>(merge) / static_cast<double>(edges.size()));
    }
  }
  return linkage;
}

} // namespace coppice
