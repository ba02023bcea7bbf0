#include "mst/forest.hpp"

#include "base/union_find.hpp"

namespace coppice {

Forest::Forest(const LeafTree& tree, Blocks& blocks, Run& run)
    : tree_(tree), components_{std::move(blocks.components), Buffer<Index>(tree.nodes())} {
  std::vector<Index> firsts;
  for (const Block& block : blocks.list) {
    firsts.push_back(count());
    sizes_.insert(sizes_.end(), block.sizes.begin(), block.sizes.end());
  }
  std::ranges::fill(components_.of_node, no_index);
  renumber(run, [&](Index leaf) {
    return [first = firsts[leaf / blocks.leaves_each]](Index old) { return first + old; };
  });
}

Index Forest::resting() const {
  return static_cast<Index>(std::ranges::max_element(sizes_) - sizes_.begin());
}

void Forest::join(const Exits& exits, std::vector<Edge>& edges, Run& run) {
  UnionFind sets(count());
  Index left = count();
  for (Index own = 0, waiting = resting(); own < count(); ++own) {
    const Exit exit = exits.of(own);
    // Exits that close a cycle have equal keys, so any one of them can go.
    if (own != waiting && sets.unite(own, components_.of_slot[exit.to()])) {
      edges.push_back({exit.key(), exit.from(), exit.to()});
      --left;
    }
  }
  const std::vector<Index> new_of_old = std::move(sets).into_sets();
  const std::vector<Index> old_sizes = std::exchange(sizes_, std::vector<Index>(left));
  for (Index old = 0; old < old_sizes.size(); ++old) {
    sizes_[new_of_old[old]] += old_sizes[old];
  }
  renumber(run, [&](Index) { return [of = new_of_old.data()](Index old) { return of[old]; }; });
}

/// `in_leaf(leaf)` gives the function from old numbers to new ones.
template <class InLeaf> void Forest::renumber(Run& run, InLeaf in_leaf) {
  const Buffer<Index>& common = components_.of_node;
  run.for_each(tree_.leaves(), Run::light / leaf_size, [&](Index leaf) {
    const std::span<Index> own(&components_.of_slot[leaf * leaf_size], leaf_size);
    const auto new_of = in_leaf(leaf);
    if (Index& all = common[tree_.node_of(leaf)]; all != no_index) {
      const Index number = all = new_of(all);
      std::ranges::fill(own, number);
    } else {
      std::ranges::transform(own, own.begin(), new_of);
      all = slots_equal(own.data(), own[0]) == ~Mask{0} ? own[0] : no_index;
    }
  });
  tree_.upwards([&](Index node, Index left, Index right) {
    common[node] = common[left] == common[right] ? common[left] : no_index;
  });
}

} // namespace coppice
