#include "spatial/exact_seeker.hpp"

namespace coppice {

void ExactSeeker::seek() {
  patience_ = search_->prunes_by_boxes() ? 32 + 8 * std::popcount(queries)
                                         : std::numeric_limits<std::int64_t>::max();
  search_->sweep(*this);
  if (patience_ < 0) {
    clearance.fill(0);
    std::vector<double> gaps;
    search_->climb(search_->tree().node_of(leaf),
                   [&](Index node) { descend(node, queries, gaps); });
  }
}

void ExactSeeker::limit(Mask slots, double key) {
  const Tolerance& tolerance = search_->tolerance();
  const double length = tolerance.rough_length(std::max(key, 0.0));
  for_slots(slots, [&](Index slot) {
    limits_[slot] = key;
    reach[slot] = key < 0 ? 0 : tolerance.reach(point(slot), length);
  });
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
  const Tolerance& tolerance = search_->tolerance();
  Mask done = 0;
  for (; finders != 0 && patience_ >= 0; finders &= finders - 1) {
    const auto slot = static_cast<Index>(std::countr_zero(finders));
    for_slots(hits[slot] & slots_below(tile[slot], reach[slot]), [&](Index hit) {
      const Index found = other * leaf_size + hit;
      if (const float rough = tile[slot][hit]; rough < reach[slot]) {
        const bool is_taken =
            wants(slot, tolerance.floor(point(slot), rough), found) && confirm(slot, found);
        patience_ -= is_taken ? 0 : 1;
      }
    });
    done |= bit(slot);
  }
  if (done != 0) {
    taken_.emplace_back(other, done);
  }
  if (patience_ < 0) {
    reach.fill(0);
  }
}

void ExactSeeker::descend(Index node, Mask slots, std::vector<double>& gaps) {
  const LeafTree& tree = search_->tree();
  const Boxes& boxes = search_->boxes();
  slots &= tree.is_empty(node) ? 0 : strangers_to(node);
  if (slots == 0 || boxes.key_between(tree.node_of(leaf), node, gaps) > loosest_) {
    return;
  }
  if (tree.is_leaf(node)) {
    scan(tree.leaf_of(node), slots, gaps);
    return;
  }
  // The queries are near each other, so the first that wants a node speaks for those after it.
  const Index first = tree.leaves_under(node).first * leaf_size;
  for (; slots != 0; slots &= slots - 1) {
    const auto slot = static_cast<Index>(std::countr_zero(slots));
    const auto key_to = [&](Index child) {
      return tree.is_empty(child) ? infinity : boxes.key_from(point(slot), child, gaps);
    };
    const double left = key_to(2 * node);
    const double right = key_to(2 * node + 1);
    if (wants(slot, std::min(left, right), first)) {
      // Among ties the lower numbers win, so the left child goes first.
      const Index nearer = 2 * node + static_cast<Index>(right < left);
      descend(nearer, slots, gaps);
      descend(nearer ^ 1U, slots, gaps);
      return;
    }
  }
}

void ExactSeeker::scan(Index other, Mask slots, std::vector<double>& gaps) {
  const LeafTree& tree = search_->tree();
  const auto taken = std::ranges::find(taken_, other, &std::pair<Index, Mask>::first);
  PerSlot<Index> others;
  for (Index slot = 0; slot < leaf_size; ++slot) {
    others[slot] = tree.point_at(other, slot);
  }
  for_slots(taken == taken_.end() ? slots : slots & ~taken->second, [&](Index slot) {
    if (!wants(slot, search_->boxes().key_from(point(slot), tree.node_of(other), gaps),
               others[0])) {
      return;
    }
    PerSlot<double> keys;
    search_->keys().from(point(slot), others, keys.data());
    for_slots(strangers_in(other, slot), [&](Index hit) {
      if (keys[hit] <= limits_[slot] && wants(slot, keys[hit], others[hit])) {
        accept(slot, others[hit], keys[hit]);
      }
    });
  });
  loosest_ = -1;
  for_slots(queries, [&](Index slot) { loosest_ = std::max(loosest_, limits_[slot]); });
}

} // namespace coppice
