#include "analysis/main_branches.hpp"

#include "hierarchy/dendrogram.hpp"

#include <queue>

namespace coppice {
namespace {

/// A split inside the smaller side of another has a smaller side of its own and a shorter edge, so
/// it is kept only if that other is: following larger sides from the root meets every kept split.
std::vector<std::uint8_t> kept_splits(const Dendrogram& dendrogram, std::size_t most) {
  const std::size_t count = dendrogram.merges.size();
  const std::size_t longest = std::min(count, most / 4);
  std::vector<std::uint8_t> kept(count);
  // The evenest splits so far, as (smaller side, merge), with the least even on top.
  using Split = std::pair<Index, Index>;
  std::priority_queue<Split, std::vector<Split>, std::greater<>> evenest;
  for (std::size_t merge = count; merge-- > 0;) {
    const std::size_t room = most - longest;
    const Index at_best = dendrogram.sizes[dendrogram.leaf_count() + merge] / 2;
    if (merge + longest >= count) {
      kept[merge] = 1;
    } else if (evenest.size() < room || (room > 0 && at_best > evenest.top().first)) {
      const auto [left, right] = dendrogram.merges[merge];
      evenest.emplace(std::min(dendrogram.sizes[left], dendrogram.sizes[right]), merge);
      if (evenest.size() > room) {
        evenest.pop();
      }
    }
  }
  for (; !evenest.empty(); evenest.pop()) {
    kept[evenest.top().second] = 1;
  }
  return kept;
}

/// Among edges of one length, those to copies come first, and the others keep their order.
Index place_in(const RowTree& rows, const SpanningTree& tree, Index edge) {
  const double weight = tree.edges[edge].weight;
  const auto all = std::ranges::upper_bound(rows.weight, weight) - rows.weight.begin();
  return edge + static_cast<Index>(all) - count_up_to(tree.edges, weight);
}

} // namespace

std::vector<Branch> main_branches(const Points& points, const SpanningTree& tree,
                                  const RowTree& rows, Index most_tips, Run& run) {
  run.stage("Drawing the dendrogram");
  const Dendrogram dendrogram = make_dendrogram(tree.edges, points.multiplicity);
  const std::vector<std::uint8_t> kept = kept_splits(dendrogram, most_tips - 1);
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
