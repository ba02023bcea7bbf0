#include "mst/forest.hpp"

#include "base/sort.hpp"

namespace coppice {
namespace {

constexpr std::size_t leaf_grain = Run::light / leaf_size;

} // namespace

Forest::Forest(const Search& search, Run& run)
    : search_(&search), tree_(search.tree()), count_(search.points().size()),
      components_{Buffer<Index>(tree_.slots()), Buffer<Index>(tree_.nodes())},
      names_(tree_.leaves()), exits_(tree_.slots()), parents_(tree_.slots()),
      rounds_(tree_.slots()) {
  run.for_each(tree_.leaves(), leaf_grain, [&](Index leaf) {
    names_[leaf] = tree_.members(leaf);
    for (Index slot = 0; slot < leaf_size; ++slot) {
      components_.of_slot[leaf * leaf_size + slot] = tree_.point_at(leaf, slot);
      exits_[leaf * leaf_size + slot] = no_exit;
    }
  });
  std::ranges::fill(components_.of_node, no_index);
}

template <class Body> void Forest::for_components(Run& run, Body body) {
  run.for_each(tree_.leaves(), leaf_grain, [&](Index leaf) {
    for_slots(names_[leaf], [&](Index slot) { body(leaf * leaf_size + slot); });
  });
}

void Forest::nominate(Index point, const Buffer<Index>& partners) {
  if (is_unjoined()) {
    exits_[point].from = point;
    return;
  }
  const auto edge_from = [&](Index from) { return Edge::between(from, partners[from], 0); };
  const std::atomic_ref nominee(exits_[component(point)].from);
  for (Index old = nominee.load(relaxed); (old == no_index || edge_from(point) < edge_from(old)) &&
                                          !nominee.compare_exchange_weak(old, point, relaxed);) {
  }
}

void Forest::join(const Buffer<Index>& partners, Run& run) {
  ++round_;
  for_components(run, [&](Index own) {
    const Index to = exits_[own].to = partners[exits_[own].from];
    const Index other = component(to);
    // Edges have a total order, so the only cycles are two components that chose the same one.
    const bool is_mutual = ((exits_[other].from ^ to) | (partners[to] ^ exits_[own].from)) == 0;
    parents_[own] = is_mutual ? std::min(own, other) : other;
    rounds_[own] = round_;
  });
  // Each name is a member of its component, so its own label can hold the new name for the others.
  for_components(run, [&](Index own) { components_.of_slot[own] = root_of(own); });
  relabel(run);
}

Index Forest::root_of(Index component) {
  const auto parent = [&](Index of) { return std::atomic_ref(parents_[of]).load(relaxed); };
  // Most paths are short, and atomic stores are dear: only the long ones are halved.
  for (unsigned steps = 0;; ++steps) {
    const Index above = parent(parent(component));
    if (above == parent(above)) {
      return above;
    }
    if (steps > 1) {
      std::atomic_ref(parents_[component]).store(above, relaxed);
    }
    component = above;
  }
}

void Forest::relabel(Run& run) {
  std::atomic<Index> count = 0;
  Index* const labels = components_.of_slot.data();
  run.for_chunks(tree_.leaves(), leaf_grain, [&](std::size_t begin, std::size_t end, unsigned) {
    Index roots = 0;
    for (auto leaf = static_cast<Index>(begin); leaf < end; ++leaf) {
      Index* const own = labels + leaf * leaf_size;
      Index& common = components_.of_node[tree_.node_of(leaf)];
      if (common != no_index && names_[leaf] == 0) {
        std::fill_n(own, leaf_size, common = labels[common]);
        continue;
      }
      for_slots(~names_[leaf], [&](Index slot) { own[slot] = labels[own[slot]]; });
      common = slots_equal(own, own[0]) == ~Mask{0} ? own[0] : no_index;
      names_[leaf] &= slots_where([&](Index i) {
        return simd::load<simd::U32>(own + i) == simd::U32{0, 1, 2, 3} + (leaf * leaf_size + i);
      });
      for_slots(names_[leaf], [&](Index slot) { exits_[leaf * leaf_size + slot] = no_exit; });
      roots += std::popcount(names_[leaf]);
    }
    count += roots;
  });
  count_ = count;
  const Buffer<Index>& common = components_.of_node;
  tree_.upwards([&](Index node, Index left, Index right) {
    common[node] = common[left] == common[right] ? common[left] : no_index;
  });
}

SpanningTree Forest::into_tree(Run& run) && {
  // Every component but the last has left by an edge.
  const Index root = component(0);
  components_ = {};
  parents_ = {};
  // The round rides in the low bits beside the second end.
  constexpr unsigned round_bits = 5;
  static_assert(row_capacity <= Index{1} << (32 - round_bits));
  const Buffer<Keyed> order(search_->points().size() - 1);
  run.for_each(order.size(), Run::light, [&](Index i) {
    const Index name = i < root ? i : i + 1;
    const auto [key, from, to] = exits_[name];
    const auto [weight, a, b] =
        Edge::between(from, to, search_->keys().distance(std::bit_cast<double>(key)));
    order[i] = {std::bit_cast<std::uint64_t>(weight), a, b << round_bits | rounds_[name]};
  });
  exits_ = {};
  sort_keyed(order, run, Ties::by_payload);
  SpanningTree tree{std::vector<Edge>(order.size()), std::vector<std::uint8_t>(order.size())};
  run.for_each(order.size(), Run::light, [&](std::size_t i) {
    const auto [weight, a, b_and_round] = order[i];
    tree.edges[i] = {std::bit_cast<double>(weight), a, b_and_round >> round_bits};
    tree.rounds[i] = b_and_round % (1U << round_bits);
  });
  return tree;
}

} // namespace coppice
