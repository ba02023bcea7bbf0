#include "spatial/nearest.hpp"

namespace coppice {
namespace {

using Neighbour = Nearest::Neighbour;

/// Puts `fresh` in the place of the last of a sorted list.
void insert(std::span<Neighbour> list, Neighbour fresh) {
  std::size_t place = list.size() - 1;
  for (; place > 0 && fresh < list[place - 1]; --place) {
    list[place] = list[place - 1];
  }
  list[place] = fresh;
}

} // namespace

/// Looks again for the points whose shortlists ended too near their k-th key to be sure.
class Nearest::Repairer final : public Seeker {
public:
  Repairer(Nearest& nearest, Index own_leaf, Mask slots)
      : Seeker(own_leaf, slots), nearest_(&nearest), search_(nearest.search_) {
    for_slots(queries, [&](Index slot) { shorten_reach(slot); });
  }

  void take(Index other, Mask slots) override {
    for_slots(slots, [&](Index slot) {
      const std::span<Neighbour> list = nearest_->list(slot);
      const Mask hits = slots_below(tile[slot], reach[slot]) & search_->tree().members(other);
      for_slots(other == leaf ? hits & ~bit(slot) : hits, [&](Index hit) {
        const Index found = other * leaf_size + hit;
        if (Neighbour{search_->tolerance().floor(point(slot), tile[slot][hit]), found} <
            list.back()) {
          const Neighbour fresh{search_->keys().between(point(slot), found), found};
          if (fresh < list.back() && !std::binary_search(list.begin(), list.end(), fresh)) {
            insert(list, fresh);
            shorten_reach(slot);
          }
        }
      });
    });
  }

private:
  void shorten_reach(Index slot) {
    const Tolerance& tolerance = search_->tolerance();
    reach[slot] = tolerance.reach(point(slot), tolerance.length(nearest_->list(slot).back().key));
  }

  Nearest* nearest_;
  const Search* search_;
};

Nearest::Nearest(const Search& search, Index k, Ties ties, Index shortlist_length)
    : search_(&search), k_(k), ties_(ties), shortlists_(search, std::max(k, shortlist_length)),
      neighbours_(k_ * leaf_size) {}

void Nearest::find(Index leaf) {
  shortlists_.find(leaf);
  Mask unsure = 0;
  for_slots(k_ == 0 ? 0 : search_->tree().members(leaf), [&](Index slot) {
    const Index point = leaf * leaf_size + slot;
    const std::span<Neighbour> nearest = list(slot);
    std::size_t count = 0;
    for (const Candidate candidate : shortlists_.of(slot)) {
      if (count == k_ && candidate.bound() > nearest.back().key) {
        break;
      }
      const Neighbour fresh{search_->keys().between(point, candidate.point()), candidate.point()};
      if (count < k_) {
        insert(nearest.first(++count), fresh);
      } else if (fresh < nearest.back()) {
        insert(nearest, fresh);
      }
    }
    const double last = nearest.back().key;
    const double floor = shortlists_.floor(slot);
    unsure |= last > floor || (last == floor && ties_ == Ties::lowest) ? bit(slot) : 0;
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
