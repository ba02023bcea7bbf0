#include "spatial/nearest.hpp"

#include "spatial/exact_seeker.hpp"

namespace coppice {

/// Looks again for the points whose shortlists ended too near their k-th key to be sure.
class Nearest::Repairer final : public ExactSeeker {
public:
  Repairer(Nearest& nearest, Index own_leaf, Mask slots)
      : ExactSeeker(*nearest.search_, own_leaf, slots), nearest_(&nearest), last_(nearest.k_ - 1) {
    for_slots(queries, [&](Index slot) { limit(bit(slot), nearest.keys(slot)[last_]); });
  }

private:
  bool wants(Index slot, double key, Index other) const override {
    return nearest_->comes_before(key, other, slot, last_);
  }

  void accept(Index slot, Index other, double key) override {
    const std::span<const Index> listed = nearest_->points(slot);
    if (std::ranges::find(listed, other) == listed.end()) {
      nearest_->insert(key, other, slot, listed.size() - 1);
      limit(bit(slot), nearest_->keys(slot)[last_]);
    }
  }

  Nearest* nearest_;
  std::size_t last_;
};

Nearest::Nearest(const Search& search, Index k, Tied ties, Index shortlist_length)
    : search_(&search), k_(k), ties_(ties), shortlists_(search, std::max(k, shortlist_length)),
      keys_(shortlists_.length() * leaf_size + Shortlists::padding) {}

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
      if (bits_of(own[place]) < bits_of(own[place - 1]) + (ties_ == Tied::lowest ? 1 : 0)) {
        insert(own[place], listed[place], slot, place);
      }
    }
    if (k_ > 0 &&
        (ties_ == Tied::lowest ? own[k_ - 1] >= floor(slot) : own[k_ - 1] > floor(slot))) {
      unsure |= bit(slot);
    }
  });
  if (unsure != 0) {
    Repairer(*this, leaf, unsure).seek();
  }
}

void Nearest::for_leaves(Run& run, FunctionRef<void(Index, const Nearest&)> use) const {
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
