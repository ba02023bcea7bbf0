#include "spatial/shortlist.hpp"

namespace coppice {
namespace {

// While a list is being made, an entry is a rough key's bits above a point's number. Read as a
// double it still orders by key, so SIMD minimum and maximum move both parts at once.
double entry_of(float rough, Index point) {
  return std::bit_cast<double>(std::uint64_t{std::bit_cast<std::uint32_t>(rough)} << 32U | point);
}
float rough_of(double entry) {
  return std::bit_cast<float>(
      static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(entry) >> 32U));
}
Index point_of(double entry) { return static_cast<Index>(std::bit_cast<std::uint64_t>(entry)); }

constexpr float endless = std::numeric_limits<float>::infinity();

/// Longer lists are kept as heaps.
constexpr std::size_t longest_sorted = 224;

class Lister final : public Seeker {
public:
  Lister(const LeafTree& tree, Index own_leaf, std::span<double> entries)
      : Seeker(own_leaf, tree.members(own_leaf)), tree_(tree), entries_(entries.data()),
        width_(entries.size() / leaf_size) {
    reach.fill(endless);
  }

  void take(Index other, Mask slots) override {
    if (other == leaf) {
      start_lists();
      return;
    }
    const Mask members = tree_.members(other);
    PerSlot<Mask> hits;
    Mask finders = 0;
    for_slots(slots, [&](Index slot) {
      hits[slot] = slots_below(tile[slot], reach[slot]) & members;
      finders |= static_cast<Mask>(hits[slot] != 0) << slot;
    });
    // One hit for each finder in turn: the loops are long, so their ends are seldom mispredicted.
    while (finders != 0) {
      for_slots(finders, [&](Index slot) {
        const auto hit = static_cast<Index>(std::countr_zero(hits[slot]));
        reach[slot] =
            rough_of(insert(list(slot), entry_of(tile[slot][hit], other * leaf_size + hit)));
        hits[slot] &= hits[slot] - 1;
        finders ^= static_cast<Mask>(hits[slot] == 0) << slot;
      });
    }
  }

  /// Puts the least first in each list.
  void finish() {
    for_slots(width_ > longest_sorted ? queries : 0,
              [&](Index slot) { std::ranges::sort_heap(list(slot)); });
  }

private:
  std::span<double> list(Index slot) const { return {entries_ + slot * width_, width_}; }

  /// Drops the greatest entry, and returns the one that is then the greatest.
  static double insert(std::span<double> list, double entry) {
    if (list.size() > longest_sorted) {
      std::ranges::pop_heap(list);
      list.back() = std::min(list.back(), entry);
      std::ranges::push_heap(list);
      return list.front();
    }
    const simd::F64 fresh = simd::splat(entry);
    simd::F64 previous{};
    simd::F64 merged{};
    std::size_t i = 0;
    do {
      const auto old = simd::load<simd::F64>(&list[i]);
      const simd::F64 shifted = __builtin_shufflevector(previous, old, 1, 2);
      merged = simd::min(old, simd::max(shifted, fresh));
      simd::store(&list[i], merged);
      previous = old;
    } while ((i += 2) < list.size());
    return merged[1];
  }

  /// Sorts the leaf's own points into all of its lists at once, without a branch. The tile is
  /// symmetric, so its rows serve as columns.
  void start_lists() {
    constexpr std::size_t vectors = leaf_size / 4;
    constexpr Index slot_bits = leaf_size - 1;
    const auto count = static_cast<Index>(std::popcount(queries));
    // With a slot in its last bits, each key is unique and says whose it is.
    std::array<std::array<simd::U32, vectors>, leaf_size> keys;
    for (Index row = 0; row < count; ++row) {
      tile[row][row] = endless;
      unrolled<vectors>([&](std::size_t i) {
        keys[row][i] = (simd::load<simd::U32>(&tile[row][4 * i]) & ~slot_bits) | row;
      });
    }
    const std::size_t known = std::min<std::size_t>(width_, count - 1);
    alignas(16) PerSlot<Index> next{};
    for (std::size_t place = 0; place < known; ++place) {
      for (std::size_t first = 0; first < vectors; first += 4) {
        std::array<simd::U32, 4> from;
        std::array<simd::U32, 4> least;
        unrolled<4>([&](std::size_t i) {
          from[i] = simd::load<simd::U32>(&next[4 * (first + i)]);
          least[i] = ~simd::U32{};
        });
        // Keys that are already listed wrap around to the top.
#pragma clang loop unroll_count(4)
        for (Index row = 0; row < count; ++row) {
          unrolled<4>([&](std::size_t i) {
            least[i] = simd::min(least[i], keys[row][first + i] - from[i]);
          });
        }
        unrolled<4>(
            [&](std::size_t i) { simd::store(&next[4 * (first + i)], from[i] + least[i] + 1); });
      }
      for (Index slot = 0; slot < count; ++slot) {
        const Index key = next[slot] - 1;
        list(slot)[place] =
            entry_of(std::bit_cast<float>(key & ~slot_bits), point(key & slot_bits));
      }
    }
    for (Index slot = 0; slot < count; ++slot) {
      std::ranges::fill(list(slot).subspan(known), entry_of(endless, point(slot)));
      reach[slot] = rough_of(list(slot).back());
      if (width_ > longest_sorted) {
        std::ranges::make_heap(list(slot));
      }
    }
  }

  LeafTree tree_;
  double* entries_;
  std::size_t width_;
};

} // namespace

Shortlists::Shortlists(const Search& search, Index length)
    : search_(&search), width_((length | 1U) + 1), entries_(width_ * leaf_size),
      points_(entries_.size() + padding) {}

void Shortlists::find(Index leaf) {
  Lister lister(search_->tree(), leaf, entries_);
  search_->sweep(lister);
  lister.finish();
  std::ranges::transform(entries_, points_.begin(), point_of);
  // Each reach is now the key of the entry after the list.
  for_slots(lister.queries, [&](Index slot) {
    floors_[slot] = search_->tolerance().floor(lister.point(slot), lister.reach[slot]);
  });
}

} // namespace coppice
