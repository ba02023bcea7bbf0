#include "spatial/nearest.hpp"

namespace coppice {

/// Looks again for the points whose shortlists ended too near their k-th key to be sure.
class Nearest::Repairer final : public Seeker {
public:
  Repairer(Nearest& nearest, Index own_leaf, Mask slots)
      : Seeker(own_leaf, slots), nearest_(&nearest), search_(nearest.search_) {
    for_slots(queries, [&](Index slot) { shorten_reach(slot); });
  }

  void take(Index other, Mask slots) override {
    for_slots(slots, [&](Index slot) {
      const Mask hits = slots_below(tile[slot], reach[slot]) & search_->tree().members(other);
      for_slots(other == leaf ? hits & ~bit(slot) : hits,
                [&](Index hit) { consider(slot, other * leaf_size + hit, tile[slot][hit]); });
    });
  }

private:
  void consider(Index slot, Index found, float rough) {
    const auto is_nearer = [&](double key) {
      return nearest_->comes_before(key, found, slot, nearest_->k_ - 1);
    };
    const std::span<const Index> listed = nearest_->points(slot);
    if (!is_nearer(search_->tolerance().floor(point(slot), rough)) ||
        std::ranges::find(listed, found) != listed.end()) {
      return;
    }
    if (const double key = search_->keys().between(point(slot), found); is_nearer(key)) {
      nearest_->insert(key, found, slot, listed.size() - 1);
      shorten_reach(slot);
    }
  }

  void shorten_reach(Index slot) {
    const Tolerance& tolerance = search_->tolerance();
    reach[slot] =
        tolerance.reach(point(slot), tolerance.length(nearest_->keys(slot)[nearest_->k_ - 1]));
  }

  Nearest* nearest_;
  const Search* search_;
};

Nearest::Nearest(const Search& search, Index k, Tied ties, Index shortlist_length)
    : search_(&search), k_(k), ties_(ties), shortlists_(search, std::max(k, shortlist_length)),
      keys_(shortlists_.length() * leaf_size) {}

void Nearest::insert(double key, Index point, Index slot, std::size_t place) {
  const std::span<Index> listed = shortlists_.of(slot);
  double* const own = &keys_[slot * listed.size()];
  for (; place > 0 && comes_before(key, point, slot, place - 1); --place) {
    own[place] = own[place - 1];
    listed[place] = listed[place - 1];
  }
  own[place] = key;
  listed[place] = point;
}

void Nearest::find(Index leaf) {
  shortlists_.find(leaf);
  const std::size_t length = std::min(shortlists_.length(), search_->points().size() - 1);
  Mask unsure = 0;
  for_slots(search_->tree().members(leaf), [&](Index slot) {
    const std::span<const Index> listed = points(slot);
    double* const own = &keys_[slot * listed.size()];
    search_->keys().from(leaf * leaf_size + slot, listed.first(length), own);
    for (std::size_t place = 1; place < length; ++place) {
      if (own[place] <= own[place - 1]) {
        insert(own[place], listed[place], slot, place);
      }
    }
    if (k_ > 0 &&
        (ties_ == Tied::lowest ? own[k_ - 1] >= floor(slot) : own[k_ - 1] > floor(slot))) {
      unsure |= bit(slot);
    }
  });
  if (unsure != 0) {
    Repairer repairer(*this, leaf, unsure);
    search_->sweep(repairer);
  }
}

void Nearest::for_leaves(Run& run, const std::function<void(Index, const Nearest&)>& use) const {
  run.stage("Finding neighbours");
  std::vector<Nearest> copies(run.threads(), *this);
  run.for_chunks(search_->tree().leaves(), search_->grain(),
                 [&](std::size_t begin, std::size_t end, unsigned worker) {
                   for (auto leaf = static_cast<Index>(begin); leaf < end; ++leaf) {
                     copies[worker].find(leaf);
                     use(leaf, copies[worker]);
                   }
                 });
}

} // namespace coppice
