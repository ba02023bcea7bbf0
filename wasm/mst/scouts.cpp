#include "mst/scouts.hpp"

#include "spatial/exact_seeker.hpp"

namespace coppice {

/// Searches from some points of a leaf for edges that beat their components' best.
class Scouts::Scout final : public ExactSeeker {
public:
  Scout(const Scouts& scouts, Exits& exits, Index own_leaf, Mask slots)
      : ExactSeeker(*scouts.search_, own_leaf, slots, &scouts.forest_->components()),
        cores_(scouts.cores_), exits_(&exits) {
    for (Mask left = queries; left != 0;) {
      left &= ~follow_component(std::countr_zero(left));
    }
  }

  /// After the search: no edge out from a query has a lower key.
  double floor(Index slot) const {
    return std::max(best_[slot].key(), search().tolerance().floor(point(slot), clearance[slot]));
  }

private:
  Index component(Index slot) const { return groups->of_slot[point(slot)]; }

  /// Brings the queries of one slot's component up to date with its best exit, and returns them.
  Mask follow_component(Index of_slot) {
    const Exit best = exits_->of(component(of_slot));
    const Mask fellows = queries & slots_equal(&groups->of_slot[point(0)], component(of_slot));
    Mask winning_ties = 0;
    for_slots(fellows, [&](Index slot) {
      best_[slot] = best;
      winning_ties |= static_cast<Mask>(best.loses_ties_to(point(slot))) << slot;
    });
    limit(winning_ties, best.key());
    limit(fellows & ~winning_ties, best.key_below());
    return fellows;
  }

  double with_core(double key, Index of) const {
    return cores_.empty() ? key : std::max(key, cores_[of]);
  }

  bool wants(Index slot, double key, Index other) const override {
    return Exit::found(with_core(key, point(slot)), point(slot), other) < best_[slot];
  }

  void accept(Index slot, Index other, double key) override {
    const Exit exit =
        Exit::found(with_core(with_core(key, point(slot)), other), point(slot), other);
    if (exit < best_[slot]) {
      exits_->offer(component(slot), exit);
      follow_component(slot);
    }
  }

  std::span<const double> cores_;
  Exits* exits_;
  PerSlot<Exit> best_;
};

Scouts::Scouts(const Search& search, const Forest& forest, Buffer<double> floors,
               std::span<const double> cores)
    : search_(&search), forest_(&forest), floors_(std::move(floors)), cores_(cores),
      leaf_floors_(search.tree().leaves()) {}

void Scouts::complete(Exits& exits, Run& run) {
  limits_.resize(forest_->count());
  for (Index component = 0; component < limits_.size(); ++component) {
    limits_[component] = exits.of(component).limit_for(0);
  }
  limits_[forest_->resting()] = -1;
  // Taken in a scattered order, a component's parts soon find it a good edge to beat.
  const Index parts = std::max<Index>(search_->tree().node_of(0) / search_->grain(), 1);
  const Index stride = static_cast<Index>(parts / std::numbers::phi) | 1U;
  run.for_each(parts, 1, [&](Index i) { search_under(parts + i * stride % parts, exits); });
}

void Scouts::search_under(Index node, Exits& exits) {
  const LeafTree& tree = search_->tree();
  if (tree.is_empty(node)) {
    return;
  }
  // Deep inside a component, many leaves can be ruled out at once.
  if (const Index common = forest_->components().of_node[node]; common != no_index) {
    const auto [first, last] = tree.leaves_under(node);
    const std::span<double> floors(&leaf_floors_[first], last - first);
    const double limit = std::min(limits_[common], exits.of(common).limit_for(first * leaf_size));
    const auto hopeful =
        std::ranges::count_if(floors, [&](double floor) { return floor <= limit; });
    if (hopeful == 0) {
      return;
    }
    const double clear = hopeful < 3 ? 0 : search_->clearance(node, forest_->components(), limit);
    if (clear > limit) {
      for (double& floor : floors) {
        floor = std::max(floor, clear);
      }
      return;
    }
  }
  if (tree.is_leaf(node)) {
    search_from(tree.leaf_of(node), exits);
  } else {
    search_under(2 * node, exits);
    search_under(2 * node + 1, exits);
  }
}

void Scouts::search_from(Index leaf, Exits& exits) {
  double* const floors = &floors_[leaf * leaf_size];
  const Index* const components = &forest_->components().of_slot[leaf * leaf_size];
  const double* const limits = limits_.data();
  const auto test_two = [&](std::size_t at) {
    const simd::F64 theirs{limits[components[at]], limits[components[at + 1]]};
    return simd::as<simd::I32>(simd::load<simd::F64>(floors + at) <= theirs);
  };
  Mask hopeful = slots_where([&](std::size_t i) {
    return __builtin_shufflevector(test_two(i), test_two(i + 2), 0, 2, 4, 6);
  });
  hopeful &= search_->tree().members(leaf);
  // The limits have fallen since the round began.
  for_slots(hopeful, [&](Index slot) {
    const double limit = exits.of(components[slot]).limit_for(leaf * leaf_size + slot);
    hopeful ^= static_cast<Mask>(floors[slot] > limit) << slot;
  });
  if (hopeful != 0) {
    Scout scout(*this, exits, leaf, hopeful);
    scout.seek();
    for_slots(hopeful,
              [&](Index slot) { floors[slot] = std::max(floors[slot], scout.floor(slot)); });
  }
  if (forest_->components().of_node[search_->tree().node_of(leaf)] != no_index) {
    simd::F64 least = simd::splat(infinity);
    unrolled<leaf_size / 2>(
        [&](std::size_t i) { least = simd::min(least, simd::load<simd::F64>(floors + 2 * i)); });
    leaf_floors_[leaf] = std::max(leaf_floors_[leaf], std::min(least[0], least[1]));
  }
}

} // namespace coppice
