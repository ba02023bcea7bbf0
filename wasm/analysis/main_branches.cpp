#include "analysis/main_branches.hpp"

#include "base/sort.hpp"
#include "hierarchy/dendrogram.hpp"

namespace coppice {
namespace {

/// A split inside the smaller side of another has a smaller side of its own and a shorter edge, so
/// it is kept only if that other is: following larger sides from the root meets every kept split.
std::vector<std::uint8_t> kept_splits(const Dendrogram& dendrogram, std::size_t most, Run& run) {
  const std::size_t count = dendrogram.merges.size();
  const std::size_t longest = std::min(count, most / 4);
  std::vector<Keyed> by_smaller_side(count - longest);
  for (Index merge = 0; merge < by_smaller_side.size(); ++merge) {
    const auto [left, right] = dendrogram.merges[merge];
    by_smaller_side[merge] = {std::min(dendrogram.sizes[left], dendrogram.sizes[right]), merge};
  }
  sort_keyed(by_smaller_side, run);

  std::vector<std::uint8_t> kept(count, 1);
  for (std::size_t i = 0; i + most < count; ++i) {
    kept[by_smaller_side[i].index] = 0;
  }
  return kept;
}

/// Among edges of one length, those to copies come first, and the others keep their order.
Index place_in(const RowTree& rows, const SpanningTree& tree, Index edge) {
  const double weight = tree.edges[edge].weight;
  const auto all = std::ranges::upper_bound(rows.weight, weight) - rows.weight.begin();
  const auto own =
      std::ranges::upper_bound(tree.edges, weight, {}, &Edge::weight) - tree.edges.begin();
  return edge + static_cast<Index>(all - own);
}

} // namespace

std::vector<Branch> main_branches(const Points& points, const SpanningTree& tree,
                                  const RowTree& rows, Index most_tips, Run& run) {
  run.stage("Drawing the dendrogram");
  const Dendrogram dendrogram = make_dendrogram(tree.edges, points.multiplicity);
  const std::vector<std::uint8_t> kept = kept_splits(dendrogram, most_tips - 1, run);
  const Index leaves = dendrogram.leaf_count();
  const auto larger_first = [&](Index node) {
    const auto [left, right] = dendrogram.merges[node - leaves];
    return dendrogram.sizes[left] < dendrogram.sizes[right] ? std::pair(right, left)
                                                            : std::pair(left, right);
  };

  std::vector<Index> tops{dendrogram.root()};
  std::vector<Branch> branches;
  while (branches.size() < tops.size()) {
    Index node = tops[branches.size()];
    Branch& branch = branches.emplace_back(Branch{dendrogram.sizes[node]});
    while (node >= leaves && kept[node - leaves] == 0) {
      node = larger_first(node).first;
    }
    if (node < leaves) {
      branch.row = points.first_row[node];
      continue;
    }
    const Index edge = node - leaves;
    const auto next = static_cast<Index>(tops.size());
    branch = {branch.size, tree.edges[edge].weight, next, next + 1, place_in(rows, tree, edge)};
    const auto [larger, smaller] = larger_first(node);
    tops.insert(tops.end(), {larger, smaller});
  }
  return branches;
}

} // namespace coppice
