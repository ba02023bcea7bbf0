#include "metric/distinct_rows.hpp"

namespace coppice {
namespace {

/// Sets `starts` to 1 where a run of copies starts. Returns false if different rows share a key.
bool mark_starts(const Matrix& rows, std::span<const Keyed> order, const Buffer<Index>& starts,
                 Run& run) {
  std::atomic<bool> is_clean = true;
  run.for_each(order.size(), rows.grain(), [&](std::size_t i) {
    starts[i] = static_cast<Index>(i == 0 || order[i - 1].key != order[i].key);
    if (starts[i] == 0 &&
        !std::ranges::equal(rows.row(order[i - 1].index), rows.row(order[i].index), {},
                            ordered_bits, ordered_bits)) {
      starts[i] = 1;
      is_clean = false;
    }
  });
  return is_clean;
}

} // namespace

Points distinct_rows(const Matrix& rows, Buffer<Keyed> keys, Run& run) {
  sort_keyed(keys, run);
  const std::span<Keyed> order(keys.begin(),
                               std::ranges::lower_bound(keys, unplaced_key, {}, &Keyed::key));
  const std::size_t placed = order.size();

  const Buffer<Index> starts(placed + 1);
  if (!mark_starts(rows, order, starts, run)) {
    std::ranges::sort(order, [&](const Keyed& a, const Keyed& b) {
      const auto x = rows.row(a.index);
      const auto y = rows.row(b.index);
      const auto content = std::lexicographical_compare_three_way(
          x.begin(), x.end(), y.begin(), y.end(),
          [](double p, double q) { return ordered_bits(p) <=> ordered_bits(q); });
      return a.key != b.key         ? a.key < b.key
             : std::is_neq(content) ? std::is_lt(content)
                                    : a.index < b.index;
    });
    mark_starts(rows, order, starts, run);
  }
  Index count = 0;
  for (Index i = 0; i < placed; ++i) {
    const Index is_start = starts[i];
    starts[count] = i;
    count += is_start;
  }
  starts[count] = static_cast<Index>(placed);

  Points points;
  points.point_of_row.assign(rows.rows(), no_index);
  points.first_row.resize(count);
  points.multiplicity.resize(count);
  run.for_each(count, Run::light, [&](std::size_t point) {
    points.first_row[point] = order[starts[point]].index;
    points.multiplicity[point] = starts[point + 1] - starts[point];
    for (Index i = starts[point]; i < starts[point + 1]; ++i) {
      points.point_of_row[order[i].index] = static_cast<Index>(point);
    }
  });
  return points;
}

} // namespace coppice
