#include "spatial/neighbours.hpp"

#include "spatial/exact_seeker.hpp"
#include "spatial/nearest.hpp"

namespace coppice {
namespace {

class RangeSeeker final : public ExactSeeker {
public:
  RangeSeeker(const Search& search, Index own_leaf, std::span<const double> radii,
              const Found& found)
      : ExactSeeker(search, own_leaf, 0), radii_(radii), found_(&found) {
    for_slots(search.tree().members(leaf), [&](Index slot) {
      if (const double radius = radii[point(slot)]; radius >= 0) {
        queries |= bit(slot);
        limit(bit(slot), covers_[slot] = search.keys().covering(radius));
      }
    });
  }

private:
  bool wants(Index slot, double key, Index /*other*/) const override {
    return key <= covers_[slot];
  }

  void accept(Index slot, Index other, double key) override {
    if (const double distance = search().keys().distance(key); distance <= radii_[point(slot)]) {
      (*found_)(point(slot), other, distance);
    }
  }

  std::span<const double> radii_;
  const Found* found_;
  PerSlot<double> covers_{};
};

} // namespace

Neighbours find_neighbours(const Search& search, Index k, Run& run) {
  const Index count = search.points().size();
  k = std::min(k, count - 1);
  const std::size_t size = checked_product(count, k);
  Neighbours all{k, std::vector<Index>(size), std::vector<double>(size)};
  Nearest(search, k, Nearest::Tied::lowest, search.shortlist_length())
      .for_leaves(run, [&](Index leaf, const Nearest& nearest) {
        for_slots(search.tree().members(leaf), [&](Index slot) {
          const std::size_t first = (std::size_t{leaf} * leaf_size + slot) * k;
          for (Index i = 0; i < k; ++i) {
            all.points[first + i] = nearest.points(slot)[i];
            all.distances[first + i] = search.keys().distance(nearest.keys(slot)[i]);
          }
        });
      });
  return all;
}

void find_within(const Search& search, std::span<const double> radii, const Found& found,
                 Run& run) {
  run.for_each(search.tree().leaves(), search.grain(),
               [&](Index leaf) { RangeSeeker(search, leaf, radii, found).seek(); });
}

} // namespace coppice
