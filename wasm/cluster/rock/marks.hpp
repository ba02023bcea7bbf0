#pragma once

#include "base/simd.hpp"
#include "cluster/rock/bit_rows.hpp"

namespace coppice::rock {

/// Which candidates hold which items, laid out for counting how many items of a list each candidate
/// holds. A mark is half a byte wide, so one vector addition serves 32 candidates. Candidates come
/// in tiles, and an item's marks for one tile fill a cache line.
class Marks {
public:
  static constexpr std::size_t tile = 128;
  static constexpr std::size_t lanes = sizeof(simd::U8);
  /// The longest list that `count` takes.
  static constexpr std::size_t most_items = 255;
  /// A byte for each candidate of a tile.
  using Counts = std::array<simd::U8, tile / lanes>;

  Marks() = default;
  Marks(std::size_t items, std::size_t candidates)
      : items_(items), lines_((candidates + tile - 1) / tile * items) {}

  /// Different threads may mark different tiles.
  void mark(std::size_t item, std::size_t candidate) {
    auto* const bytes = reinterpret_cast<std::uint8_t*>(&lines_[candidate / tile * items_ + item]);
    bytes[candidate % (tile / 2)] |= candidate % tile < tile / 2 ? 0x01U : 0x10U;
  }

  /// For the tile that starts at candidate `first`.
  Counts count(std::span<const Index> items, std::size_t first) const {
    constexpr std::size_t most_in_half_byte = 15;
    const Line* const lines = lines_.data() + first / tile * items_;
    Counts counts{};
    const auto add = [&](const Index* begin, std::size_t size) {
      Line sum{};
#pragma unroll 5
      for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t v = 0; v < Line::size; ++v) {
          sum.vectors[v] += lines[begin[i]].vectors[v];
        }
      }
      for (std::size_t v = 0; v < Line::size; ++v) {
        counts[v] += sum.vectors[v] & 0x0fU;
        counts[Line::size + v] += sum.vectors[v] >> 4U;
      }
    };
    for (std::size_t at = 0; at < items.size(); at += most_in_half_byte) {
      add(&items[at], std::min(items.size() - at, most_in_half_byte));
    }
    return counts;
  }

private:
  /// The first half of a tile is in the low halves of the bytes.
  struct alignas(tile / 2) Line {
    static constexpr std::size_t size = tile / 2 / lanes;
    std::array<simd::U8, size> vectors;
  };

  std::size_t items_ = 0;
  std::vector<Line> lines_;
};

} // namespace coppice::rock
