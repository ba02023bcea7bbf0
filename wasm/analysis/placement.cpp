#include "analysis/placement.hpp"

#include "base/hash.hpp"
#include "base/sort.hpp"

#include <cmath>

namespace coppice {
namespace {

bool has_place(const Plane& rows, std::size_t row) {
  return std::isfinite(rows[0][row]) && std::isfinite(rows[1][row]);
}

PlacedAxis measure_axis(const Plane& rows, const std::vector<double>& values) {
  constexpr std::size_t sample_size = 1024;
  double least = infinity;
  double greatest = -infinity;
  std::vector<Keyed> sample;
  const std::size_t stride = values.size() / sample_size + 1;
  for (Index row = 0, placed = 0; row < values.size(); ++row) {
    if (has_place(rows, row)) {
      least = std::min(least, values[row]);
      greatest = std::max(greatest, values[row]);
      if (placed++ % stride == 0) {
        sample.push_back({ordered_bits(values[row]), row});
      }
    }
  }
  if (sample.empty()) {
    return {};
  }
  Run serial;
  sort_keyed(sample, serial);
  double origin = values[sample[sample.size() / 2].index];
  if (std::isinf(greatest - least)) {
    origin = 0;
  }
  const double reach = std::max(greatest - origin, origin - least);
  const double unit = reach > 0 ? reach : std::max(std::abs(origin), 1.0);
  return {origin, unit, static_cast<float>((least - origin) / unit),
          static_cast<float>((greatest - origin) / unit)};
}

std::vector<Index> count_copies(const std::vector<float>& positions) {
  const std::size_t rows = positions.size() / 2;
  const auto spot = [&](std::size_t row) {
    return std::bit_cast<std::uint64_t>(std::array{positions[2 * row], positions[2 * row + 1]});
  };
  std::vector<Index> copies(rows);
  std::vector<Index> first_rows(std::bit_ceil(rows + rows / 2 + 1), no_index);
  const std::size_t mask = first_rows.size() - 1;
  bool shared = false;
  for (Index row = 0; row < rows; ++row) {
    if (std::isnan(positions[std::size_t{2} * row])) {
      continue;
    }
    std::size_t slot = mix(spot(row)) & mask;
    while (first_rows[slot] != no_index && spot(first_rows[slot]) != spot(row)) {
      slot = (slot + 1) & mask;
    }
    first_rows[slot] = std::min(first_rows[slot], row);
    shared |= ++copies[first_rows[slot]] > 1;
  }
  return shared ? copies : std::vector<Index>{};
}

} // namespace

Placement place_rows(const Plane& rows) {
  const std::size_t count = rows[0].size();
  Placement placement{std::vector<float>(2 * count, NAN), {}, {}};
  for (std::size_t side = 0; side < 2; ++side) {
    const PlacedAxis axis = placement.axes[side] = measure_axis(rows, rows[side]);
    for (std::size_t row = 0; row < count; ++row) {
      if (has_place(rows, row)) {
        // Adding zero gives -0 the bits of 0.
        placement.positions[2 * row + side] =
            static_cast<float>((rows[side][row] - axis.origin) / axis.unit) + 0.0F;
      }
    }
  }
  placement.copies = count_copies(placement.positions);
  return placement;
}

Plane rows_of(const Points& points, const Plane& plane) {
  Run run;
  return {by_row<double>(points, plane[0], run, NAN), by_row<double>(points, plane[1], run, NAN)};
}

} // namespace coppice
