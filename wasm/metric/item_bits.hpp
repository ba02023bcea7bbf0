#pragma once

#include "base/matrix.hpp"
#include "base/simd.hpp"

namespace coppice {

/// The number of bits that two rows of `blocks` vectors both have set.
inline Index common_bits(const simd::U8* a, const simd::U8* b, std::size_t blocks) {
  // A byte can add up 31 counts of 8.
  constexpr std::size_t stretch = 31;
  simd::I32 total{};
  for (std::size_t begin = 0; begin < blocks; begin += stretch) {
    simd::U8 counts{};
    for (std::size_t i = begin; i < std::min(blocks, begin + stretch); ++i) {
      counts += simd::popcount(a[i] & b[i]);
    }
    total += simd::widen_sum(counts);
  }
  return static_cast<Index>(simd::sum(total));
}

/// Item sets, packed for counting what two different sets have in common. The most frequent items
/// get a bit each; the others stay in lists, so memory is linear however many items there are. An
/// item of one set only is in neither.
struct ItemBits {
  static constexpr std::size_t block_bits = 128;

  /// Vectors a set, at least 1.
  std::size_t blocks = 1;
  std::vector<simd::U8> bits;
  /// All the items of each set.
  std::vector<Index> sizes;
  /// Each set's items that have no bit, ascending. Usually there are none.
  std::vector<Index> rare, rare_offsets;

  const simd::U8* bits_of(Index set) const { return &bits[set * blocks]; }
  std::span<const Index> rare_of(Index set) const {
    return {rare.data() + rare_offsets[set], rare.data() + rare_offsets[set + 1]};
  }

  /// The size of the intersection, for `a != b`.
  Index common(Index a, Index b) const {
    return common_bits(bits_of(a), bits_of(b), blocks) + (rare.empty() ? 0 : common_rare(a, b));
  }
  Index common_rare(Index a, Index b) const;
};

/// The items that two or more sets have, most frequent first.
struct ItemRanks {
  /// Each item's place, or no_index.
  std::vector<Index> rank;
  /// By place: how many sets have it.
  std::vector<Index> frequencies;
};

ItemRanks rank_items(const Matrix& sets, Index item_count);

/// `sets` are ragged rows of ascending item numbers below `item_count`.
ItemBits pack_items(const Matrix& sets, Index item_count);

} // namespace coppice
