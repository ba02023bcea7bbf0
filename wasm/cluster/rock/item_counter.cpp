#include "cluster/rock/item_counter.hpp"

#include "cluster/rock/similarity.hpp"

#include <numeric>

namespace coppice::rock {
namespace {

constexpr std::uint8_t out_of_reach = 255;

std::uint8_t overlap_needed(std::size_t size_a, std::size_t size_b, double theta) {
  for (std::size_t common = 0; common <= std::min(size_a, size_b); ++common) {
    if (jaccard(common, size_a, size_b) >= theta) {
      return static_cast<std::uint8_t>(common);
    }
  }
  return out_of_reach;
}

} // namespace

ItemCounter::ItemCounter(const Points& points, std::span<const Index> candidates, double theta)
    : sets_(&points.coordinates), padded_(words_for(candidates.size()) * word_bits) {
  index_items(points.item_count, candidates);
  list_needs(candidates, theta);
}

void ItemCounter::index_items(Index item_count, std::span<const Index> candidates) {
  holder_offsets_.resize(item_count + 1);
  for (const Index candidate : candidates) {
    for (const double item : sets_->row(candidate)) {
      ++holder_offsets_[static_cast<Index>(item)];
    }
  }
  // Adding a column takes about as long as walking a list of one holder for each word.
  column_of_.assign(item_count, no_index);
  Index columns = 0;
  for (Index item = 0; item < item_count; ++item) {
    if (holder_offsets_[item] > padded_ / word_bits) {
      holder_offsets_[item] = 0;
      column_of_[item] = columns++;
    }
  }
  marks_ = Marks(columns, candidates.size());
  tile_marks_ = Marks(columns, padded_ / Marks::tile);
  std::partial_sum(holder_offsets_.begin(), holder_offsets_.end(), holder_offsets_.begin());
  holders_.resize(holder_offsets_.back());
  for (Index i = 0; i < candidates.size(); ++i) {
    for (const double value : sets_->row(candidates[i])) {
      const auto item = static_cast<Index>(value);
      if (column_of_[item] == no_index) {
        holders_[--holder_offsets_[item]] = i;
      } else {
        marks_.mark(column_of_[item], i);
        tile_marks_.mark(column_of_[item], i / Marks::tile);
      }
    }
  }
}

void ItemCounter::list_needs(std::span<const Index> candidates, double theta) {
  needs_.resize(Similarity::short_set + 1);
  for (std::size_t set = 0; set < sets_->rows(); ++set) {
    const std::size_t size = sets_->row(set).size();
    if (!needs_[size].empty()) {
      continue;
    }
    needs_[size].assign(padded_ + padded_ / Marks::tile, out_of_reach);
    std::array<std::uint8_t, Similarity::short_set + 1> by_size{};
    for (std::size_t other = 1; other < by_size.size(); ++other) {
      by_size[other] = overlap_needed(size, other, theta);
    }
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      needs_[size][i] = by_size[sets_->row(candidates[i]).size()];
      std::uint8_t& least = needs_[size][padded_ + i / Marks::tile];
      least = std::min(least, needs_[size][i]);
    }
  }
}

void ItemCounter::find(Index point, std::span<Word> found) const {
  const auto items = sets_->row(point);
  const std::uint8_t* needs = needs_[items.size()].data();
  // A listed item lowers what its holders still need.
  std::vector<std::uint8_t> lowered;
  std::array<Index, Similarity::short_set> columns;
  std::size_t count = 0;
  for (const double value : items) {
    const auto item = static_cast<Index>(value);
    if (column_of_[item] != no_index) {
      columns[count++] = column_of_[item];
    } else if (holder_offsets_[item] < holder_offsets_[item + 1]) {
      if (lowered.empty()) {
        lowered = needs_[items.size()];
        needs = lowered.data();
      }
      for (Index at = holder_offsets_[item]; at < holder_offsets_[item + 1]; ++at) {
        std::uint8_t& need = lowered[holders_[at]];
        need -= need > 0 ? 1 : 0;
        std::uint8_t& least = lowered[padded_ + holders_[at] / Marks::tile];
        least = std::min(least, need);
      }
    }
  }

  std::array<std::uint8_t, Marks::tile> in_tiles{};
  for (std::size_t first = 0; first < padded_; first += Marks::tile) {
    // Like sets are numbered together, so most tiles lack too many of the items.
    const std::size_t tile = first / Marks::tile;
    if (tile % Marks::tile == 0) {
      in_tiles = simd::as<decltype(in_tiles)>(tile_marks_.count({columns.data(), count}, tile));
    }
    if (in_tiles[tile % Marks::tile] < needs[padded_ + tile]) {
      continue;
    }
    const Marks::Counts overlaps = marks_.count({columns.data(), count}, first);
    std::array<Word, Marks::tile / word_bits> words{};
    for (std::size_t v = 0; v < overlaps.size(); ++v) {
      const std::size_t at = v * Marks::lanes;
      const auto reached = overlaps[v] >= simd::load<simd::U8>(needs + first + at);
      words[at / word_bits] |= Word{simd::bits(simd::as<simd::U8>(reached))} << at % word_bits;
    }
    std::ranges::copy(words, &found[first / word_bits]);
  }
}

} // namespace coppice::rock
