#include "spatial/neighbours.hpp"

#include "spatial/nearest.hpp"

namespace coppice {
namespace {

class RangeSeeker final : public Seeker {
public:
  RangeSeeker(const Search& search, Index own_leaf, std::span<const double> radii,
              const Found& found)
      : Seeker(own_leaf, 0), search_(&search), radii_(radii), found_(&found) {
    const Tolerance& tolerance = search.tolerance();
    for_slots(search.tree().members(leaf), [&](Index slot) {
      if (const double radius = radii[point(slot)]; radius >= 0) {
        queries |= bit(slot);
        reach[slot] =
            tolerance.reach(point(slot), tolerance.length(search.keys().covering(radius)));
      }
    });
  }

  void take(Index other, Mask slots) override {
    const Keys& keys = search_->keys();
    for_slots(slots, [&](Index slot) {
      const Mask hits = slots_below(tile[slot], reach[slot]) & search_->tree().members(other);
      for_slots(other == leaf ? hits & ~bit(slot) : hits, [&](Index hit) {
        const Index found = other * leaf_size + hit;
        const double distance = keys.distance(keys.between(point(slot), found));
        if (distance <= radii_[point(slot)]) {
          (*found_)(point(slot), found, distance);
        }
      });
    });
  }

private:
  const Search* search_;
  std::span<const double> radii_;
  const Found* found_;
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
  run.for_each(search.tree().leaves(), search.grain(), [&](Index leaf) {
    RangeSeeker seeker(search, leaf, radii, found);
    search.sweep(seeker);
  });
}

} // namespace coppice
