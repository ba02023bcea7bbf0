#include "metric/spatial_order.hpp"

#include "base/buffer.hpp"
#include "base/simd.hpp"

#include <array>
#include <cmath>

namespace coppice {
namespace {

/// A coordinate's leading bits above a point's number, so that no two are equal.
using Item = std::uint64_t;
using Items = std::span<Item>;

Item median_of(Item a, Item b, Item c) {
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

/// An item that is probably near `rank` in order.
Item guess_at(Items items, std::size_t rank) {
  constexpr std::size_t size = 31;
  if (items.size() < 16 * size) {
    return median_of(items.front(), items[items.size() / 2], items.back());
  }
  std::array<Item, size> sample{};
  for (std::size_t i = 0; i < size; ++i) {
    sample[i] = items[i * (items.size() / size)];
  }
  // Erring towards the middle leaves `rank` in the smaller part.
  const auto place = 1 + std::uint64_t{rank} * (size - 2) / items.size();
  std::ranges::nth_element(sample, sample.begin() + place);
  return sample[place];
}

/// Moves the items up to `most` to the front, without a branch, and returns how many there are.
std::size_t move_to_front(Items items, Item most) {
  Item* low_end = items.data();
#pragma clang loop unroll_count(4)
  for (Item& slot : items) {
    const Item item = slot;
    slot = *low_end;
    *low_end = item;
    low_end += static_cast<std::size_t>(item <= most);
  }
  return static_cast<std::size_t>(low_end - items.data());
}

/// Moves the `count` least items, some but not all, to the front, and returns the greatest of them.
Item select_least(Items items, std::size_t count) {
  while (true) {
    // Of two items the guess may be the greater; of more it never is.
    const Item pivot = items.size() == 2 ? std::min(items[0], items[1]) : guess_at(items, count);
    const std::size_t low = move_to_front(items, pivot);
    if (low == count) {
      return pivot;
    }
    items = count < low ? items.first(low) : items.subspan(low);
    count -= count < low ? 0 : low;
  }
}

class Splitter {
public:
  explicit Splitter(const Points& points)
      : values_(points.coordinates.values.data()), columns_(points.coordinates.columns),
        cap_(points.has_positions() ? infinity : 1) {}

  /// Puts the `half` lowest along the widest column first.
  void split(Items items, std::size_t half, unsigned tie_breaks = 8) const {
    if (items.size() <= half) {
      return;
    }
    const auto [column, has_ties] = widest_column(items);
    // Measured from within the cell, the leading bits tell its points apart at any offset.
    const double a = value(items.front(), column);
    const double b = value(items[items.size() / 2], column);
    const double origin = std::clamp(value(items.back(), column), std::min(a, b), std::max(a, b));
    set_keys(items, column, origin);
    const Item last_low = select_least(items, half);
    if (has_ties && tie_breaks > 0) {
      split_ties(items, half, last_low & ~Item{no_index}, tie_breaks - 1);
    }
  }

  void split_to_leaves(Items items, std::size_t half) const {
    if (half >= leaf_size) {
      split(items, half);
      split_to_leaves(items.first(std::min(half, items.size())), half / 2);
      split_to_leaves(items.subspan(std::min(half, items.size())), half / 2);
    }
  }

private:
  /// Missing values go to one side.
  double value(Item item, std::size_t column) const {
    const double x = values_[static_cast<Index>(item) * columns_ + column];
    return std::isnan(x) ? -1 : x;
  }

  void set_keys(Items items, std::size_t column, double origin) const {
    const double* const values = values_ + column;
    const std::size_t columns = columns_;
    const auto set_four = [&](Item* four) {
      const auto pair = [&](std::size_t i) {
        const simd::F64 x{values[static_cast<Index>(four[i]) * columns],
                          values[static_cast<Index>(four[i + 1]) * columns]};
        return simd::as<simd::I32>((x == x ? x : simd::splat(-1.0)) - origin);
      };
      const simd::I32 high = __builtin_shufflevector(pair(0), pair(2), 1, 3, 5, 7);
      const simd::I32 keys = high ^ (high >> 31 | std::numeric_limits<std::int32_t>::min());
      simd::store(four, __builtin_shufflevector(simd::load<simd::I32>(four), keys, 0, 4, 2, 5));
      simd::store(four + 2,
                  __builtin_shufflevector(simd::load<simd::I32>(four + 2), keys, 0, 6, 2, 7));
    };
    // There are more than four, and the last may be set twice.
    for (Item* four = items.data(); four < &items.back() - 3; four += 4) {
      set_four(four);
    }
    set_four(&items.back() - 3);
  }

  /// Points that tie across the cut are parted along another column. Parted by chance, both shares
  /// would span the whole cell.
  void split_ties(Items items, std::size_t half, Item tied, unsigned tie_breaks) const {
    const std::size_t begin = move_to_front(items.first(half), tied - 1);
    const std::size_t end = half + move_to_front(items.subspan(half), tied | no_index);
    if (end > half && end - begin < items.size() && end - begin > 4) {
      split(items.subspan(begin, end - begin), half - begin, tie_breaks);
    }
  }

  struct Column {
    std::size_t index;
    bool has_ties;
  };

  Column widest_column(Items items) const {
    // Pairs from all over the cell, since its items may be in a rough order already.
    const std::size_t places = items.size() >= 1024 ? 256 : items.size() >= 32 ? 32 : 4;
    const std::size_t step = items.size() / places;
    Column widest{0, false};
    double most = -1;
    for (std::size_t column = 0; column < columns_; ++column) {
      double spread = 0;
      bool has_ties = false;
      for (std::size_t i = 0; i < places; i += 2) {
        const double gap = value(items[i * step], column) -
                           value(items[((i * 45 + 13) & (places - 1)) * step], column);
        spread += std::min(gap * gap, cap_);
        has_ties |= gap == 0;
      }
      if (spread > most) {
        most = spread;
        widest = {column, has_ties};
      }
    }
    return widest;
  }

  const double* values_;
  std::size_t columns_;
  /// Any two codes are equally far apart.
  double cap_;
};

} // namespace

void order_in_space(Points& points, Run& run) {
  const Buffer<Item> items(points.size());
  run.for_each(items.size(), Run::light, [&](std::size_t point) { items[point] = point; });
  const Splitter splitter(points);
  const std::size_t serial_cell = std::clamp<std::size_t>(items.size() / 32, 1024, 1U << 15U);
  std::size_t cell = std::bit_ceil(items.size());
  for (; cell > serial_cell; cell /= 2) {
    run.for_chunks(items.size(), cell, [&](std::size_t begin, std::size_t end, unsigned) {
      splitter.split({&items[begin], end - begin}, cell / 2);
    });
  }
  const Buffer<Index> origins(items.size());
  run.for_chunks(items.size(), cell, [&](std::size_t begin, std::size_t end, unsigned) {
    const Items part(&items[begin], end - begin);
    splitter.split_to_leaves(part, cell / 2);
    std::ranges::transform(part, &origins[begin],
                           [](Item item) { return static_cast<Index>(item); });
  });
  points.coordinates = points.coordinates.select(origins, run);
  points.renumber(origins, run);
}

} // namespace coppice
