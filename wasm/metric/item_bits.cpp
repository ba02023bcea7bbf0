#include "metric/item_bits.hpp"

#include "base/sort.hpp"

namespace coppice {

Index ItemBits::common_rare(Index a, Index b) const {
  const auto first = rare_of(a);
  const auto second = rare_of(b);
  Index count = 0;
  for (std::size_t i = 0, j = 0; i < first.size() && j < second.size();) {
    const Index x = first[i];
    const Index y = second[j];
    count += static_cast<Index>(x == y);
    i += static_cast<std::size_t>(x <= y);
    j += static_cast<std::size_t>(y <= x);
  }
  return count;
}

ItemRanks rank_items(const Matrix& sets, Index item_count) {
  std::vector<Index> frequency(item_count);
  for (const double item : sets.values) {
    ++frequency[static_cast<Index>(item)];
  }
  std::vector<Keyed> shared;
  for (Index item = 0; item < item_count; ++item) {
    if (frequency[item] > 1) {
      shared.push_back({~frequency[item], item});
    }
  }
  Run run;
  sort_keyed(shared, run);
  ItemRanks ranks{std::vector<Index>(item_count, no_index), {}};
  for (Index i = 0; i < shared.size(); ++i) {
    ranks.rank[shared[i].index] = i;
    ranks.frequencies.push_back(frequency[shared[i].index]);
  }
  return ranks;
}

ItemBits pack_items(const Matrix& sets, Index item_count) {
  const auto [rank, shared] = rank_items(sets, item_count);
  // A block costs about as much to compare as one listed item, so a set gets no more blocks than
  // it has items on average.
  const std::size_t count = sets.rows();
  const std::size_t most_blocks = 1 + sets.values.size() / std::max<std::size_t>(count, 1);
  ItemBits packed;
  packed.blocks = std::clamp<std::size_t>(
      (shared.size() + ItemBits::block_bits - 1) / ItemBits::block_bits, 1, most_blocks);
  packed.bits.resize(count * packed.blocks);
  packed.rare_offsets = {0};
  for (std::size_t set = 0; set < count; ++set) {
    auto* const bytes = reinterpret_cast<std::uint8_t*>(&packed.bits[set * packed.blocks]);
    for (const double value : sets.row(set)) {
      const auto item = static_cast<Index>(value);
      if (const Index bit = rank[item]; bit < packed.blocks * ItemBits::block_bits) {
        bytes[bit / 8] |= 1U << (bit % 8);
      } else if (bit != no_index) {
        packed.rare.push_back(item);
      }
    }
    packed.sizes.push_back(static_cast<Index>(sets.row(set).size()));
    packed.rare_offsets.push_back(static_cast<Index>(packed.rare.size()));
  }
  return packed;
}

} // namespace coppice
