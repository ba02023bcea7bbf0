#include "hierarchy/balanced_cuts.hpp"

#include "hierarchy/rooted_forest.hpp"

namespace coppice {
namespace {

/// Sums over ranges of positions (Fenwick, 1994).
class RangeSums {
public:
  explicit RangeSums(std::size_t count) : sums_(count + 1) {}

  /// Wraps around, so that `0 - x` subtracts.
  void add(Index position, Index amount) {
    for (Index i = position + 1; i < sums_.size(); i += i & (0 - i)) {
      sums_[i] += amount;
    }
  }
  Index before(Index position) const {
    Index sum = 0;
    for (Index i = position; i > 0; i &= i - 1) {
      sum += sums_[i];
    }
    return sum;
  }

private:
  std::vector<Index> sums_;
};

/// For each position, where the innermost of some nested ranges around it begins, or else 0.
class NestedRanges {
public:
  explicit NestedRanges(Index count) : count_(count), begins_(2 * std::size_t{count}) {}

  void add(Index begin, Index end) {
    const auto cover = [&](Index block) { begins_[block] = std::max(begins_[block], begin); };
    for (Index low = begin + count_, high = end + count_; low < high; low /= 2, high /= 2) {
      if (low % 2 == 1) {
        cover(low++);
      }
      if (high % 2 == 1) {
        cover(--high);
      }
    }
  }
  Index around(Index position) const {
    Index begin = 0;
    for (Index block = position + count_; block > 0; block /= 2) {
      begin = std::max(begin, begins_[block]);
    }
    return begin;
  }
  /// The answer for every position, in one pass.
  std::span<const Index> all() {
    for (std::size_t block = 2; block < begins_.size(); ++block) {
      begins_[block] = std::max(begins_[block], begins_[block / 2]);
    }
    return std::span(begins_).subspan(count_);
  }

private:
  Index count_;
  std::vector<Index> begins_;
};

} // namespace

BalancedCutter::BalancedCutter(std::span<const Edge> edges, std::span<const Index> node_sizes)
    : edges_(edges), branches_(node_sizes.size()) {
  const auto nodes = static_cast<Index>(node_sizes.size());
  const RootedForest tree = root_forest(nodes, edges);
  for (Index node = 0; node < nodes; ++node) {
    branches_[node] = {0, 1, node_sizes[node]};
  }
  // Upwards, `begin` is counted from the parent's; downwards, that is added.
  for (Index i = nodes; i-- > 1;) {
    Branch& branch = branches_[tree.order[i]];
    Branch& parent = branches_[tree.parent[tree.order[i]]];
    branch.size -= branch.count == 1 ? 1 : 0;
    branch.begin = parent.count;
    parent.count += branch.count;
    parent.size += branch.size;
  }
  for (Index i = 1; i < nodes; ++i) {
    branches_[tree.order[i]].begin += branches_[tree.parent[tree.order[i]]].begin;
  }
  // The root is the tree's centre, which is a leaf only if there is one edge.
  inner_size_ = branches_[tree.order[0]].size - (nodes == 2 ? 1 : 0);
}

BalancedCutter::Parts BalancedCutter::cut(Index k, Index min_size) const {
  const auto nodes = static_cast<Index>(branches_.size());
  // A part is named by the position of its top node, and its size is kept there.
  NestedRanges tops(nodes);
  RangeSums part_sizes(nodes);
  part_sizes.add(0, inner_size_);
  const auto size_of_parts = [&](Index begin, Index count) {
    return part_sizes.before(begin + count) - part_sizes.before(begin);
  };

  Parts parts{min_size, {}, {}};
  for (auto edge = static_cast<Index>(edges_.size()); edge-- > 0;) {
    if (parts.cuts.size() + 1 >= k || edges_[edge].weight == 0) {
      break;
    }
    const Branch& a = branches_[edges_[edge].a];
    const Branch& b = branches_[edges_[edge].b];
    const Branch& branch = a.count < b.count ? a : b;
    if (branch.size < min_size) {
      continue;
    }
    const Index top = tops.around(branch.begin);
    const Index below = branch.size - size_of_parts(branch.begin, branch.count);
    const Index above = size_of_parts(top, 1) - below;
    if (std::min(below, above) >= min_size) {
      tops.add(branch.begin, branch.begin + branch.count);
      part_sizes.add(top, 0 - below);
      part_sizes.add(branch.begin, below);
      parts.cuts.push_back({edge, std::min(below, above), std::max(below, above)});
    }
  }

  const std::span<const Index> top_at = tops.all();
  parts.labels.resize(nodes);
  for (Index node = 0; node < nodes; ++node) {
    parts.labels[node] = static_cast<Label>(top_at[branches_[node].begin] + 1);
  }
  return parts;
}

} // namespace coppice
