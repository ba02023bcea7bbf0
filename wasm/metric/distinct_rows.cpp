#include "metric/distinct_rows.hpp"

#include "base/hash.hpp"
#include "base/sort.hpp"

#include <cstring>

namespace coppice {
namespace {

bool same_row(std::span<const double> a, std::span<const double> b) {
  return std::ranges::equal(a, b, {}, ordered_bits, ordered_bits);
}

} // namespace

Points distinct_rows(const Matrix& rows, const std::vector<std::uint8_t>& unplaced, Run& run) {
  std::vector<Keyed> order;
  order.reserve(rows.rows());
  for (Index row = 0; row < rows.rows(); ++row) {
    if (unplaced[row] == 0) {
      order.push_back({hash_of(rows.row(row)), row});
    }
  }
  sort_keyed(order, run);

  Points points;
  points.coordinates.columns = rows.columns;
  points.point_of_row.assign(rows.rows(), no_index);
  if (rows.ragged()) {
    points.coordinates.offsets = {0};
  }
  for (const auto [key, row] : order) {
    if (points.size() == 0 || !same_row(rows.row(row), rows.row(points.first_row.back()))) {
      auto& values = points.coordinates.values;
      values.insert(values.end(), rows.row(row).begin(), rows.row(row).end());
      if (rows.ragged()) {
        points.coordinates.offsets.push_back(static_cast<Index>(values.size()));
      }
      points.first_row.push_back(row);
      points.multiplicity.push_back(0);
    }
    ++points.multiplicity.back();
    points.point_of_row[row] = points.size() - 1;
  }
  return points;
}

} // namespace coppice
