#include "spatial/exact_seeker.hpp"

namespace coppice {

void ExactSeeker::seek() {
  patience_ = search_->prunes_by_boxes() ? 64 + 40 * std::popcount(queries)
                                         : std::numeric_limits<std::int64_t>::max();
  search_->sweep(*this);
  if (patience_ < 0) {
    clearance.fill(0);
    std::vector<double> gaps;
    for_slots(queries, [&](Index slot) { descend(slot, 1, 0, gaps); });
  }
}

Mask ExactSeeker::strangers_in(Index other, Index slot) const {
  const Mask members = search_->tree().members(other);
  if (groups == nullptr) {
    return other == leaf ? members & ~bit(slot) : members;
  }
  return members & ~slots_equal(&groups->of_slot[other * leaf_size], groups->of_slot[point(slot)]);
}

bool ExactSeeker::confirm(Index slot, Index other) {
  const double key = search_->keys().between(point(slot), other);
  const bool is_wanted = wants(slot, key, other);
  if (is_wanted) {
    accept(slot, other, key);
  }
  return is_wanted;
}

void ExactSeeker::take(Index other, Mask slots) {
  PerSlot<Mask> hits;
  Mask finders = 0;
  for_slots(slots, [&](Index slot) {
    hits[slot] = slots_below(tile[slot], reach[slot]) & strangers_in(other, slot);
    finders |= static_cast<Mask>(hits[slot] != 0) << slot;
  });
  if (finders != 0) {
    taken_.emplace_back(other, finders);
  }
  const Tolerance& tolerance = search_->tolerance();
  for_slots(finders, [&](Index slot) {
    for_slots(hits[slot], [&](Index hit) {
      const Index found = other * leaf_size + hit;
      if (const float rough = tile[slot][hit]; rough < reach[slot]) {
        const bool is_taken =
            wants(slot, tolerance.floor(point(slot), rough), found) && confirm(slot, found);
        patience_ -= is_taken ? 0 : 1;
      }
    });
  });
  if (patience_ < 0) {
    reach.fill(0);
  }
}

void ExactSeeker::descend(Index slot, Index node, double key, std::vector<double>& gaps) {
  const LeafTree& tree = search_->tree();
  if (!wants(slot, key, tree.leaves_under(node).first * leaf_size)) {
    return;
  }
  if (tree.is_leaf(node)) {
    const Index other = tree.leaf_of(node);
    const auto taken = std::ranges::find(taken_, other, &std::pair<Index, Mask>::first);
    if (taken == taken_.end() || (taken->second & bit(slot)) == 0) {
      for_slots(strangers_in(other, slot),
                [&](Index hit) { confirm(slot, other * leaf_size + hit); });
    }
    return;
  }
  const auto key_to = [&](Index child) {
    const bool is_closed = tree.is_empty(child) || (strangers_to(child) & bit(slot)) == 0;
    return is_closed ? infinity : search_->boxes().key_from(point(slot), child, gaps);
  };
  const std::array keys{key_to(2 * node), key_to(2 * node + 1)};
  // Among ties the lower numbers win, so the left child goes first.
  for (Index turn = 0; turn < 2; ++turn) {
    if (const Index side = turn ^ static_cast<Index>(keys[1] < keys[0]); keys[side] != infinity) {
      descend(slot, 2 * node + side, keys[side], gaps);
    }
  }
}

} // namespace coppice
