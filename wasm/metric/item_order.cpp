#include "metric/item_order.hpp"

#include "metric/item_bits.hpp"

#include <numeric>
#include <optional>

namespace coppice {
namespace {

using Word = std::uint64_t;
constexpr std::size_t word_bits = 64;
/// Only the most frequent items are looked at.
constexpr std::size_t item_limit = 2 * word_bits;

using Signature = std::array<Word, item_limit / word_bits>;

struct Signed {
  Signature items;
  Index point;
};

/// Of the items that part the sets most evenly, the one that says most about all the others.
std::optional<Index> telling_item(std::span<const Signed> sets) {
  // Bit i of a column is whether the i-th set of a sample has the item.
  std::array<Word, item_limit> columns{};
  const std::size_t count = std::min(sets.size(), word_bits);
  for (std::size_t i = 0; i < count; ++i) {
    const Signed& set = sets[i * sets.size() / count];
    for (std::size_t word = 0; word < set.items.size(); ++word) {
      for (Word bits = set.items[word]; bits != 0; bits &= bits - 1) {
        columns[word * word_bits + std::countr_zero(bits)] |= Word{1} << i;
      }
    }
  }
  struct Varying {
    int variance, holders;
    Index item;
  };
  const auto size = static_cast<int>(count);
  std::vector<Varying> varying;
  varying.reserve(item_limit);
  for (Index item = 0; item < item_limit; ++item) {
    if (const int holders = std::popcount(columns[item]); holders > 0 && holders < size) {
      varying.push_back({holders * (size - holders), holders, item});
    }
  }
  // A cell of a leaf or two is not worth a long look.
  const std::size_t tried = std::min<std::size_t>(varying.size(), sets.size() > word_bits ? 16 : 4);
  std::ranges::partial_sort(
      varying, varying.begin() + static_cast<std::ptrdiff_t>(tried), {},
      [](const Varying& each) { return std::pair(-each.variance, each.item); });
  std::optional<Index> best;
  double best_gain = 0;
  for (const Varying& own : std::span(varying).first(tried)) {
    int squares = 0;
    for (const Varying& other : varying) {
      const int both = std::popcount(columns[own.item] & columns[other.item]);
      const int covariance = size * both - own.holders * other.holders;
      squares += covariance * covariance;
    }
    if (const double gain = static_cast<double>(squares) / own.variance; gain > best_gain) {
      best_gain = gain;
      best = own.item;
    }
  }
  return best;
}

/// Moves the sets that have the telling item to the front, and returns how many they are.
std::size_t split(std::span<Signed> sets, Signed* spare) {
  constexpr std::size_t smallest_split = 24;
  const std::optional<Index> item =
      sets.size() < smallest_split ? std::nullopt : telling_item(sets);
  if (!item) {
    return 0;
  }
  std::size_t having = 0;
  std::size_t lacking = 0;
  for (const Signed set : sets) {
    const Word has = set.items[*item / word_bits] >> *item % word_bits & 1U;
    sets[having] = spare[lacking] = set;
    having += has;
    lacking += 1 - has;
  }
  std::copy_n(spare, lacking, sets.subspan(having).begin());
  return having;
}

Buffer<Signed> signed_points(const Matrix& rows, const Points& points, Run& run) {
  const std::vector<Index> rank = rank_items(rows, points.item_count).rank;
  std::vector<Signature> of_rank(item_limit + 1);
  for (std::size_t bit = 0; bit < item_limit; ++bit) {
    of_rank[bit][bit / word_bits] = Word{1} << bit % word_bits;
  }
  const Buffer<simd::U32> of_row(rows.rows());
  run.for_each(of_row.size(), rows.grain(), [&](Index row) {
    simd::U32 items{};
    for (const double item : rows.row(row)) {
      items |= simd::as<simd::U32>(
          of_rank[std::min<std::size_t>(rank[static_cast<Index>(item)], item_limit)]);
    }
    of_row[row] = items;
  });
  Buffer<Signed> sets(points.size());
  run.for_each(sets.size(), Run::light, [&](Index point) {
    sets[point] = {std::bit_cast<Signature>(of_row[points.first_row[point]]), point};
  });
  return sets;
}

} // namespace

Buffer<Index> order_by_items(const Matrix& rows, const Points& points, Run& run) {
  const Buffer<Signed> sets = signed_points(rows, points, run);
  const Buffer<Signed> spare(sets.size());
  // An item splits at most one cell on any path, which bounds the number of levels.
  for (std::vector<std::span<Signed>> cells{sets}; !cells.empty();) {
    std::vector<std::size_t> having(cells.size());
    run.for_each(cells.size(), 1 + cells.size() / 256, [&](std::size_t i) {
      having[i] = split(cells[i], spare.data() + (cells[i].data() - sets.data()));
    });
    const std::vector<std::span<Signed>> parents = std::exchange(cells, {});
    for (std::size_t i = 0; i < parents.size(); ++i) {
      if (having[i] != 0) {
        cells.insert(cells.end(), {parents[i].first(having[i]), parents[i].subspan(having[i])});
      }
    }
  }
  Buffer<Index> order(sets.size());
  std::ranges::transform(sets, order.begin(), &Signed::point);
  return order;
}

} // namespace coppice
