#include "metric/distinct_rows.hpp"

#include "base/buffer.hpp"
#include "base/hash.hpp"
#include "base/sort.hpp"

#include <numeric>

namespace coppice {
namespace {

constexpr std::uint64_t last_key = std::uint64_t{1} << 63U;

} // namespace

Points distinct_rows(const Matrix& rows, const std::vector<std::uint8_t>& unplaced, Run& run) {
  const auto before = [&](const Keyed& a, const Keyed& b) {
    return std::ranges::lexicographical_compare(rows.row(a.index), rows.row(b.index), {},
                                                ordered_bits, ordered_bits);
  };
  const Buffer<Keyed> order(rows.rows());
  run.for_each(order.size(), rows.grain(), [&](std::size_t row) {
    order[row] = {unplaced[row] != 0 ? last_key : hash_of(rows.row(row)) >> 1U,
                  static_cast<Index>(row)};
  });
  sort_keyed(order, run, before);
  const auto placed = static_cast<std::size_t>(
      std::ranges::lower_bound(order, last_key, {}, &Keyed::key) - order.begin());

  // Where each run of copies starts.
  const Buffer<Index> starts(placed + 1);
  run.for_each(placed, Run::light, [&](std::size_t i) {
    starts[i] = static_cast<Index>(i == 0 || order[i - 1].key != order[i].key ||
                                   before(order[i - 1], order[i]));
  });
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
  points.coordinates = rows.select(points.first_row, run);
  return points;
}

} // namespace coppice
