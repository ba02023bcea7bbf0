// A radix sort from the top. Each pass spreads the range of keys that it finds over its buckets, so
// it needs few passes whether the keys are hashes, lengths or small counts.
#include "base/sort.hpp"

#include "base/buffer.hpp"

#include <array>

namespace coppice {
namespace {

using Items = std::span<Keyed>;

constexpr unsigned most_bits = 11;
constexpr std::size_t few = 24;
using Counts = std::array<Index, std::size_t{1} << most_bits>;

struct KeyRange {
  std::uint64_t low = ~std::uint64_t{0};
  std::uint64_t high = 0;

  void add(std::uint64_t from, std::uint64_t to) {
    low = std::min(low, from);
    high = std::max(high, to);
  }
};

KeyRange range_of(Items items) {
  KeyRange range;
  for (const Keyed& item : items) {
    range.add(item.key, item.key);
  }
  return range;
}

struct Buckets {
  std::uint64_t low;
  unsigned shift;
  std::size_t count;

  Buckets(KeyRange range, unsigned bits)
      : low(range.low),
        shift(std::max<unsigned>(std::bit_width(range.high - range.low), bits) - bits),
        count(of(range.high) + 1) {}

  std::size_t of(std::uint64_t key) const { return (key - low) >> shift; }

  void tally(Items items, Counts& counts) const {
    std::fill_n(counts.begin(), count, 0);
    for (const Keyed& item : items) {
      ++counts[of(item.key)];
    }
  }
  /// `places` holds where each bucket starts, and afterwards where it ends.
  void scatter(Items items, Counts& places, Items to) const {
    for (const Keyed& item : items) {
      to[places[of(item.key)]++] = item;
    }
  }
};

void insert_in_order(Items from, Items to) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    const Keyed item = from[i];
    std::size_t place = i;
    for (; place > 0 && item.key < to[place - 1].key; --place) {
      to[place] = to[place - 1];
    }
    to[place] = item;
  }
}

/// Sorts `items` into `out`, which is either `items` or `spare`.
void sort_alone(Items items, Items spare, Items out) {
  const KeyRange range = range_of(items);
  if (items.size() <= few || range.low == range.high) {
    insert_in_order(items, out);
    return;
  }
  const Buckets buckets(range, std::min<unsigned>(std::bit_width(items.size()) + 1, most_bits));
  Counts places;
  buckets.tally(items, places);
  Index largest = 0;
  for (Index bucket = 0, start = 0; bucket < buckets.count; ++bucket) {
    largest = std::max(largest, places[bucket]);
    start += std::exchange(places[bucket], start);
  }
  buckets.scatter(items, places, spare);
  for (Index bucket = 0, start = 0; largest > few && bucket < buckets.count; ++bucket) {
    if (const Index size = places[bucket] - start; size > few) {
      const Items part = spare.subspan(start, size);
      sort_alone(part, items.subspan(start, size), part);
    }
    start = places[bucket];
  }
  insert_in_order(spare, out);
}

} // namespace

void sort_keyed(Items items, Run& run) {
  const Buffer<Keyed> buffer(items.size());
  const Items spare(buffer.data(), buffer.size());
  constexpr std::size_t grain = 1U << 15U;
  if (items.size() <= grain) {
    sort_alone(items, spare, items);
    return;
  }

  const std::size_t chunks = (items.size() + grain - 1) / grain;
  const auto for_parts = [&](auto body) {
    run.for_chunks(items.size(), grain, [&](std::size_t begin, std::size_t end, unsigned) {
      body(begin / grain, items.subspan(begin, end - begin));
    });
  };
  std::vector<KeyRange> ranges(chunks);
  for_parts([&](std::size_t chunk, Items part) { ranges[chunk] = range_of(part); });
  KeyRange range;
  for (const KeyRange& part : ranges) {
    range.add(part.low, part.high);
  }
  if (range.low == range.high) {
    return;
  }
  const Buckets buckets(range, most_bits);
  std::vector<Counts> places(chunks);
  for_parts([&](std::size_t chunk, Items part) { buckets.tally(part, places[chunk]); });
  for (Index bucket = 0, start = 0; bucket < buckets.count; ++bucket) {
    for (Counts& chunk : places) {
      start += std::exchange(chunk[bucket], start);
    }
  }
  for_parts([&](std::size_t chunk, Items part) { buckets.scatter(part, places[chunk], spare); });
  run.for_each(buckets.count, 4, [&](std::size_t bucket) {
    const Index start = bucket == 0 ? 0 : places.back()[bucket - 1];
    const Index size = places.back()[bucket] - start;
    sort_alone(spare.subspan(start, size), items.subspan(start, size), items.subspan(start, size));
  });
}

} // namespace coppice
