#include "analysis/row_order.hpp"

#include "base/sort.hpp"

#include <cmath>

namespace coppice {

std::vector<Index> order_rows(std::span<const double> keys, std::vector<Index> rows,
                              bool descending, Run& run) {
  run.stage("Sorting");
  std::vector<Keyed> items(rows.size());
  std::ranges::transform(rows, items.begin(), [&](Index row) {
    const double key = descending ? -keys[row] : keys[row];
    // Adding 0 turns -0 into 0.
    return Keyed{ordered_bits(std::isnan(key) ? infinity : key + 0.0), row};
  });
  sort_keyed(items, run);
  std::ranges::transform(items, rows.begin(), &Keyed::index);
  return rows;
}

} // namespace coppice
