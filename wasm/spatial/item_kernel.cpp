// Counts the items that a set shares with each set of a leaf. A leaf has a vector for each frequent
// item, with half a byte for each slot, so adding a set's vectors counts for all 32 slots at once.
#include "metric/item_bits.hpp"
#include "spatial/kernel.hpp"

namespace coppice {
namespace {

using simd::U8;

class ItemKernel final : public Kernel {
public:
  ItemKernel(const Layout& layout, Run& run) : leaves_(layout.tree.leaves()) {
    tolerance.stretch = 1 + 0x1p-22;
    const ItemRanks ranks = rank_items(layout.points->coordinates, layout.points->item_count);
    // An item that an average leaf holds has a vector in every leaf.
    const auto frequent = static_cast<Index>(std::ranges::count_if(
        ranks.frequencies, [&](Index sets) { return sets >= layout.tree.leaves(); }));
    layout.for_leaves(run, [&](Index leaf) {
      leaves_[leaf].marks.resize(frequent);
      for (Index slot = 0; slot < leaf_size; ++slot) {
        add_set(leaves_[leaf], slot, layout.row(leaf, slot), ranks.rank);
      }
      std::ranges::sort(leaves_[leaf].rare);
    });
  }

  void to_leaf(Index leaf, Mask queries, Index other, Tile& tile) const override {
    const Leaf& own = leaves_[leaf];
    const Leaf& theirs = leaves_[other];
    const Mask with_rare = count_rare(own, queries, theirs, tile);
    for_slots(queries, [&](Index slot) {
      const Index* item = own.frequent.data() + own.starts[slot];
      const Index* const end = own.frequent.data() + own.starts[slot + 1];
      bool adds = (with_rare & bit(slot)) != 0;
      do {
        // A byte can count 255 items.
        const Index* const from =
            std::exchange(item, item + std::min<std::size_t>(end - item, 255));
        put_counts(count_frequent(from, item, theirs), std::exchange(adds, true), tile[slot]);
      } while (item != end);
    });
    for_slots(queries, [&](Index slot) {
      const simd::F32 size = simd::splat(own.sizes[slot]);
      for (std::size_t first = 0; first < leaf_size; first += 4) {
        const simd::F32 common = four(tile[slot], first);
        const simd::F32 either = size + four(theirs.sizes, first) - common;
        simd::store(&tile[slot][first], (either - common) / either);
      }
    });
  }

  /// An item that all of one leaf have and none of the other tells every pair apart.
  float between(Index leaf, Index other) const override {
    const Leaf& a = leaves_[leaf];
    const Leaf& b = leaves_[other];
    const auto count = [](U8 bits) {
      return static_cast<float>(simd::sum(simd::widen_sum(simd::popcount(bits))));
    };
    const float only_a = count(a.in_all & ~b.in_any);
    const float only_b = count(b.in_all & ~a.in_any);
    const float common = std::min(a.largest - only_a, b.largest - only_b);
    return (only_a + only_b) / (only_a + only_b + common);
  }

private:
  struct Leaf {
    /// A bit for each of the most frequent items.
    U8 in_all = ~U8{}, in_any{};
    float largest = 0;
    PerSlot<float> sizes{};
    /// Slots 0 to 15 are in the low halves of the bytes.
    std::vector<U8> marks;
    /// Each slot's frequent items, and where they start.
    std::vector<Index> frequent;
    std::array<Index, leaf_size + 1> starts{};
    /// Each other item with a slot that holds it, ascending.
    std::vector<std::pair<Index, Index>> rare;
  };

  static void add_set(Leaf& leaf, Index slot, std::span<const double> set,
                      const std::vector<Index>& rank) {
    U8 bits{};
    for (const double value : set) {
      const Index item = rank[static_cast<Index>(value)];
      if (item < 8 * sizeof(U8)) {
        bits[item / 8] |= 1U << item % 8;
      }
      if (item < leaf.marks.size()) {
        leaf.marks[item][slot % sizeof(U8)] |= slot < sizeof(U8) ? 0x01U : 0x10U;
        leaf.frequent.push_back(item);
      } else if (item != no_index) {
        leaf.rare.emplace_back(item, slot);
      }
    }
    leaf.in_all &= bits;
    leaf.in_any |= bits;
    leaf.sizes[slot] = static_cast<float>(set.size());
    leaf.largest = std::max(leaf.largest, leaf.sizes[slot]);
    leaf.starts[slot + 1] = static_cast<Index>(leaf.frequent.size());
  }

  static std::array<U8, 2> count_frequent(const Index* item, const Index* end, const Leaf& theirs) {
    constexpr std::size_t most_in_half_byte = 15;
    const U8* const marks = theirs.marks.data();
    std::array<U8, 2> counts{};
    while (item != end) {
      U8 sum{};
      const Index* const stop = item + std::min<std::size_t>(end - item, most_in_half_byte);
      for (; stop - item >= 5; item += 5) {
        unrolled<5>([&](std::size_t i) { sum += marks[item[i]]; });
      }
      for (; item != stop; ++item) {
        sum += marks[*item];
      }
      counts[0] += sum & 0x0fU;
      counts[1] += sum >> 4U;
    }
    return counts;
  }

  /// Returns the queries that share a rare item with the other leaf, whose rows hold the counts.
  static Mask count_rare(const Leaf& own, Mask queries, const Leaf& theirs, Tile& tile) {
    Mask counted = 0;
    auto first = theirs.rare.begin();
    for (const auto& [item, slot] : own.rare) {
      if ((queries & bit(slot)) == 0) {
        continue;
      }
      while (first != theirs.rare.end() && first->first < item) {
        ++first;
      }
      for (auto same = first; same != theirs.rare.end() && same->first == item; ++same) {
        if ((counted & bit(slot)) == 0) {
          counted |= bit(slot);
          tile[slot].fill(0);
        }
        ++tile[slot][same->second];
      }
    }
    return counted;
  }

  std::vector<Leaf> leaves_;
};

} // namespace

std::unique_ptr<Kernel> make_item_kernel(const Layout& layout, Run& run) {
  return std::make_unique<ItemKernel>(layout, run);
}

} // namespace coppice
