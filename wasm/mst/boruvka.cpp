// Boruvka's algorithm (1926): in each round every component takes its shortest edge out. One pass
// first notes each point's nearest few, and most edges come from those shortlists. A point searches
// again only when something that it has not listed could beat its component's best edge.
#include "mst/boruvka.hpp"

#include "mst/forest.hpp"
#include "spatial/exact_seeker.hpp"
#include "spatial/nearest.hpp"

namespace coppice {
namespace {

constexpr std::size_t leaf_grain = 128;
/// Longer shortlists cost more memory than they save time.
constexpr Index longest_kept = 31;

/// What each point knows of the edges that leave its component from it.
class Frontier {
public:
  Frontier(const Search& search, Index min_samples, Run& run);

  /// Leaves each component of `forest` with its shortest edge nominated.
  void choose_edges(Forest& forest, double progress, double next_progress, Run& run);

  const Buffer<Index>& partners() const { return partners_; }
  std::vector<double> take_core_keys() { return std::move(cores_); }

private:
  class Scout;

  struct Leaf {
    /// The slots that have a partner, and those whose partner is known to be their best.
    Mask partnered, settled;
    /// The least floor of the others.
    double floor;
  };

  void note(Index leaf, Index slot, const Nearest& nearest, Index min_samples);
  void choose_by_reachability(Index point, const Index* listed, Mask places);
  void renew_partners(Index leaf, Forest& forest);
  void search_under(Index node, Forest& forest);
  void search_from(Index leaf, Forest& forest);

  const Search* search_;
  Index length_;
  Buffer<Index> shortlists_;
  /// Each point's core distance as a key; empty under the plain distance.
  std::vector<double> cores_;
  /// The best edge found: its key and its far end.
  Buffer<double> keys_;
  Buffer<Index> partners_;
  /// No edge to a point that is neither listed nor the partner has a lower key.
  Buffer<double> floors_;
  Buffer<Leaf> leaves_;
};

Frontier::Frontier(const Search& search, Index min_samples, Run& run) : search_(&search) {
  const LeafTree& tree = search.tree();
  const Index k = std::min(min_samples, search.points().size()) - 1;
  // Entries past the core distance lift the floor above it, and so settle most points.
  const Index wanted = std::max(search.shortlist_length(), k + 2) | 1U;
  length_ = std::min(wanted, longest_kept);
  shortlists_ = Buffer<Index>(checked_product(tree.slots(), length_));
  cores_.resize(min_samples > 1 ? search.points().size() : 0);
  keys_ = Buffer<double>(tree.slots());
  partners_ = Buffer<Index>(tree.slots());
  floors_ = Buffer<double>(tree.slots());
  leaves_ = Buffer<Leaf>(tree.leaves());
  Nearest(search, k, Nearest::Tied::any, wanted)
      .for_leaves(run, [&](Index leaf, const Nearest& nearest) {
        leaves_[leaf] = {tree.members(leaf), 0, 0};
        for_slots(tree.members(leaf), [&](Index slot) { note(leaf, slot, nearest, min_samples); });
      });
}

void Frontier::note(Index leaf, Index slot, const Nearest& nearest, Index min_samples) {
  const Index point = leaf * leaf_size + slot;
  const std::span<const Index> listed = nearest.points(slot);
  const std::span<const double> keys = nearest.keys(slot);
  Index* const kept = &shortlists_[point * length_];
  for (Index i = 0; i < length_; ++i) {
    kept[i] = listed[i];
  }
  const bool is_cut = length_ < std::min<std::size_t>(listed.size(), search_->points().size() - 1);
  floors_[point] = std::min(nearest.floor(slot), is_cut ? keys[length_] : infinity);
  if (cores_.empty()) {
    keys_[point] = keys[0];
    partners_[point] = listed[0];
    leaves_[leaf].settled |= static_cast<Mask>(keys[0] < floors_[point]) << slot;
    return;
  }
  const std::vector<Index>& multiplicity = search_->points().multiplicity;
  double core = 0;
  for (Index i = 0, rows = multiplicity[point]; rows < min_samples && i + 1 < multiplicity.size();
       ++i) {
    core = keys[i];
    rows += multiplicity[listed[i]];
  }
  cores_[point] = core;
  floors_[point] = std::max(floors_[point], core);
  // The others' cores are not known yet. As its own partner, it looks again in the first round.
  partners_[point] = point;
}

/// Cores reorder a shortlist. Which entry wins cannot be predicted, so this does not branch on it.
inline void Frontier::choose_by_reachability(Index point, const Index* listed, Mask places) {
  PerSlot<Index> others;
  PerSlot<double> plain;
  std::size_t count = 0;
  for_slots(places, [&](Index place) { others[count++] = listed[place]; });
  search_->keys().from(point, {others.data(), count}, plain.data());
  const auto bits = [](double key) { return std::bit_cast<std::uint64_t>(key); };
  const double* const cores = cores_.data();
  std::uint64_t least = bits(infinity);
  Index partner = no_index;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t key =
        std::max({bits(plain[i]), bits(cores[others[i]]), bits(cores[point])});
    partner = key < least + static_cast<std::uint64_t>(others[i] < partner) ? others[i] : partner;
    least = std::min(least, key);
  }
  keys_[point] = std::bit_cast<double>(least);
  partners_[point] = partner;
}

/// Replaces partners that have joined the point's component from its shortlist, and offers all.
void Frontier::renew_partners(Index leaf, Forest& forest) {
  Leaf state = leaves_[leaf];
  const Index first = leaf * leaf_size;
  Mask absorbed = 0;
  for_slots(state.partnered, [&](Index slot) {
    const Index own = forest.component(first + slot);
    absorbed |= static_cast<Mask>(forest.component(partners_[first + slot]) == own) << slot;
  });
  PerSlot<Mask> outside;
  const Index* const components = forest.components().of_slot.data();
  const Index* const lists = &shortlists_[first * length_];
  for_slots(absorbed, [&, length = length_](Index slot) {
    const Index own = components[first + slot];
    const Index* const listed = lists + slot * length;
    Mask found = 0;
    for (Index i = length; i-- > 0;) {
      found = 2 * found + static_cast<Mask>(components[listed[i]] != own);
    }
    outside[slot] = found;
    keys_[first + slot] = infinity;
    partners_[first + slot] = no_index;
    state.partnered ^= static_cast<Mask>(found == 0) << slot;
  });
  state.settled &= ~absorbed;
  for_slots(absorbed & state.partnered, [&](Index slot) {
    const Index point = first + slot;
    const Index* const listed = lists + slot * length_;
    if (cores_.empty()) {
      partners_[point] = listed[std::countr_zero(outside[slot])];
      search_->keys().from(point, {&partners_[point], 1}, &keys_[point]);
    } else {
      choose_by_reachability(point, listed, outside[slot]);
    }
    state.settled |= static_cast<Mask>(keys_[point] < floors_[point]) << slot;
  });
  for_slots(state.partnered,
            [&](Index slot) { forest.offer(forest.component(first + slot), keys_[first + slot]); });
  state.floor = absorbed != 0 ? 0 : state.floor;
  leaves_[leaf] = state;
}

/// Searches for edges that are no longer than their components' best.
class Frontier::Scout final : public ExactSeeker {
public:
  Scout(Frontier& frontier, Forest& forest, Index own_leaf, Mask slots)
      : ExactSeeker(*frontier.search_, own_leaf, slots, &forest.components()), frontier_(&frontier),
        forest_(&forest) {
    for_slots(queries, [&](Index slot) { follow_component(slot); });
  }

  /// Records what the search has shown.
  void conclude(Leaf& state) const {
    for_slots(queries, [&](Index slot) {
      const Index own = point(slot);
      const double clear = search().tolerance().floor(own, clearance[slot]);
      frontier_->floors_[own] = std::max({frontier_->floors_[own], limits_[slot], clear});
      state.partnered |= static_cast<Mask>(frontier_->partners_[own] != no_index) << slot;
      state.settled |= static_cast<Mask>(frontier_->keys_[own] <= limits_[slot]) << slot;
    });
  }

private:
  void follow_component(Index slot) {
    limit(slot, limits_[slot] = forest_->least_key(forest_->component(point(slot))));
  }

  double with_core(double key, Index of) const {
    return frontier_->cores_.empty() ? key : std::max(key, frontier_->cores_[of]);
  }

  bool wants(Index slot, double key, Index other) const override {
    const Index own = point(slot);
    key = with_core(key, own);
    return key <= limits_[slot] &&
           (key < frontier_->keys_[own] || other < frontier_->partners_[own]);
  }

  void accept(Index slot, Index other, double key) override {
    const Index own = point(slot);
    key = with_core(with_core(key, own), other);
    if (!wants(slot, key, other)) {
      return;
    }
    frontier_->keys_[own] = key;
    frontier_->partners_[own] = other;
    if (key < limits_[slot]) {
      forest_->offer(forest_->component(own), key);
      for_slots(queries & slots_equal(&groups->of_slot[point(0)], forest_->component(own)),
                [&](Index fellow) { follow_component(fellow); });
    }
  }

  Frontier* frontier_;
  Forest* forest_;
  /// The best key of each query's component, which is never above that of its partner.
  PerSlot<double> limits_;
};

void Frontier::search_under(Index node, Forest& forest) {
  const LeafTree& tree = search_->tree();
  if (tree.is_empty(node)) {
    return;
  }
  // Deep inside a component, many leaves can be ruled out at once.
  if (const Index common = forest.components().of_node[node]; common != no_index) {
    const auto [first, last] = tree.leaves_under(node);
    const std::span<Leaf> leaves(&leaves_[first], last - first);
    const double limit = forest.least_key(common);
    const auto hopeful =
        std::ranges::count_if(leaves, [&](Leaf leaf) { return leaf.floor <= limit; });
    if (hopeful == 0) {
      return;
    }
    const double clear = hopeful < 3 ? 0 : search_->clearance(node, forest.components(), limit);
    if (clear > limit) {
      for (Leaf& leaf : leaves) {
        leaf.floor = std::max(leaf.floor, clear);
      }
      return;
    }
  }
  if (tree.is_leaf(node)) {
    search_from(tree.leaf_of(node), forest);
  } else {
    search_under(2 * node, forest);
    search_under(2 * node + 1, forest);
  }
}

void Frontier::search_from(Index leaf, Forest& forest) {
  Leaf& state = leaves_[leaf];
  const Mask unsettled = search_->tree().members(leaf) & ~state.settled;
  Mask hopeful = 0;
  for_slots(unsettled, [&](Index slot) {
    const Index point = leaf * leaf_size + slot;
    hopeful |= static_cast<Mask>(floors_[point] <= forest.least_key(forest.component(point)))
               << slot;
  });
  if (hopeful != 0) {
    Scout scout(*this, forest, leaf, hopeful);
    scout.seek();
    scout.conclude(state);
  }
  if (forest.components().of_node[search_->tree().node_of(leaf)] != no_index) {
    state.floor = infinity;
    for_slots(unsettled, [&](Index slot) {
      state.floor = std::min(state.floor, floors_[leaf * leaf_size + slot]);
    });
  }
}

void Frontier::choose_edges(Forest& forest, double progress, double next_progress, Run& run) {
  const Index leaves = search_->tree().leaves();
  run.part(progress, progress);
  run.for_each(leaves, leaf_grain, [&](Index leaf) { renew_partners(leaf, forest); });
  run.part(progress, next_progress);
  // Taken in a scattered order, a component's parts soon find it a good edge to beat.
  const Index parts = std::max<Index>(search_->tree().node_of(0) / search_->grain(), 1);
  const Index stride = static_cast<Index>(parts / std::numbers::phi) | 1U;
  run.for_each(parts, 1, [&](Index i) { search_under(parts + i * stride % parts, forest); });
  run.part(next_progress, next_progress);
  run.for_each(leaves, leaf_grain, [&](Index leaf) {
    Mask best = 0;
    for_slots(leaves_[leaf].settled, [&](Index slot) {
      const Index point = leaf * leaf_size + slot;
      best |= static_cast<Mask>(keys_[point] == forest.least_key(forest.component(point))) << slot;
    });
    for_slots(best, [&](Index slot) { forest.nominate(leaf * leaf_size + slot, partners_); });
  });
}

} // namespace

SpanningTree boruvka(const Search& search, Index min_samples, Run& run) {
  auto frontier = std::make_unique<Frontier>(search, min_samples, run);
  run.stage("Growing the tree");
  run.part(0, 0);
  Forest forest(search, run);
  for (double progress = 0; forest.component_count() > 1;) {
    // A round leaves about a quarter of the components.
    const double rounds_left = 1 + std::log2(forest.component_count()) / 2;
    const double next_progress = progress + (1 - progress) / rounds_left;
    frontier->choose_edges(forest, std::exchange(progress, next_progress), next_progress, run);
    forest.join(frontier->partners(), run);
  }
  std::vector<double> cores = frontier->take_core_keys();
  frontier.reset();
  run.part(1, 1);
  SpanningTree tree = std::move(forest).into_tree(run);
  run.for_each(cores.size(), Run::light,
               [&](std::size_t point) { cores[point] = search.keys().distance(cores[point]); });
  tree.core_distances = std::move(cores);
  run.part(0, 1);
  return tree;
}

} // namespace coppice
