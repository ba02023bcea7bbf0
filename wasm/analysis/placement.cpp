#include "analysis/placement.hpp"

#include "base/buffer.hpp"
#include "base/hash.hpp"
#include "base/simd.hpp"
#include "base/sort.hpp"

#include <cmath>

namespace coppice {
namespace {

bool has_place(const Plane& rows, std::size_t row) {
  return std::isfinite(rows[0][row]) && std::isfinite(rows[1][row]);
}

PlacedAxis measure_axis(const Plane& rows, const std::vector<double>& values, Run& run) {
  constexpr std::size_t sample_size = 1024;
  double least = infinity;
  double greatest = -infinity;
  std::vector<Keyed> sample;
  const std::size_t stride = values.size() / sample_size + 1;
  for (Index row = 0, to_skip = 0; row < values.size(); ++row) {
    if (has_place(rows, row)) {
      least = std::min(least, values[row]);
      greatest = std::max(greatest, values[row]);
      if (to_skip-- == 0) {
        to_skip = stride - 1;
        sample.push_back({ordered_bits(values[row]), row});
      }
    }
  }
  if (sample.empty()) {
    return {};
  }
  sort_keyed(sample, run);
  double origin = values[sample[sample.size() / 2].index];
  if (std::isinf(greatest - least)) {
    origin = 0;
  }
  const double reach = std::max(greatest - origin, origin - least);
  const double unit = reach > 0 ? reach : std::max(std::abs(origin), 1.0);
  return {origin, unit, static_cast<float>((least - origin) / unit),
          static_cast<float>((greatest - origin) / unit)};
}

/// The rows that may share their spot, keyed by it. A table of bits is small enough for the cache,
/// and clears most of the others.
std::vector<Keyed> crowded_rows(const std::vector<float>& positions) {
  const std::size_t rows = positions.size() / 2;
  struct Bits {
    std::uint32_t once, twice;
  };
  std::vector<Bits> table(std::bit_ceil(rows / 4 + 1));
  const auto for_each_spot = [&](auto visit) {
    for (Index row = 0; row < rows; ++row) {
      const auto spot = simd::load<std::uint64_t>(&positions[std::size_t{2} * row]);
      const std::uint64_t hash = mix(spot);
      visit(row, spot, table[hash & (table.size() - 1)], 1U << (hash >> 59U));
    }
  };
  for_each_spot([](Index, std::uint64_t, Bits& bits, std::uint32_t bit) {
    bits = {bits.once | bit, bits.twice | (bits.once & bit)};
  });
  const Buffer<Keyed> crowded(rows);
  std::size_t count = 0;
  for_each_spot([&](Index row, std::uint64_t spot, const Bits& bits, std::uint32_t bit) {
    crowded[count] = {spot, row};
    count += static_cast<std::size_t>((bits.twice & bit) != 0);
  });
  return {crowded.begin(), crowded.begin() + count};
}

std::vector<Index> count_copies(const std::vector<float>& positions, Run& run) {
  std::vector<Keyed> crowded = crowded_rows(positions);
  sort_keyed(crowded, run);
  std::vector<Index> copies;
  for (std::size_t i = 1, first = 0; i < crowded.size(); ++i) {
    if (crowded[i].key != crowded[first].key ||
        std::isnan(positions[std::size_t{2} * crowded[i].index])) {
      first = i;
      continue;
    }
    for (std::size_t row = copies.size(); row < positions.size() / 2; ++row) {
      copies.push_back(std::isnan(positions[2 * row]) ? 0 : 1);
    }
    ++copies[crowded[first].index];
    copies[crowded[i].index] = 0;
  }
  return copies;
}

} // namespace

Placement place_rows(const Plane& rows, Run& run) {
  const std::size_t count = rows[0].size();
  Placement placement{std::vector<float>(2 * count, NAN), {}, {}};
  for (std::size_t side = 0; side < 2; ++side) {
    const PlacedAxis axis = placement.axes[side] = measure_axis(rows, rows[side], run);
    for (std::size_t row = 0; row < count; ++row) {
      if (has_place(rows, row)) {
        // Adding zero gives -0 the bits of 0.
        placement.positions[2 * row + side] =
            static_cast<float>((rows[side][row] - axis.origin) / axis.unit) + 0.0F;
      }
    }
  }
  placement.copies = count_copies(placement.positions, run);
  return placement;
}

Plane by_row(const Points& points, const Plane& plane, Run& run) {
  return {by_row<double>(points, plane[0], run, NAN), by_row<double>(points, plane[1], run, NAN)};
}

} // namespace coppice
