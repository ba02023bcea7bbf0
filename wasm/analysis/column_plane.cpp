#include "analysis/column_plane.hpp"

#include "analysis/sorted_column.hpp"
#include "base/hash.hpp"

#include <cmath>

namespace coppice {
namespace {

std::vector<double> ranks_of(const std::vector<double>& values, Run& run) {
  const SortedColumn sorted(values, std::identity{}, run);
  std::vector<double> ranks(values.size(), NAN);
  for (Index begin = 0, end = 0; begin < sorted.size(); begin = end) {
    end = sorted.end_of_ties(begin);
    for (Index at = begin; at < end; ++at) {
      ranks[sorted.tag(at)] = (begin + end + 1) / 2.0;
    }
  }
  return ranks;
}

/// Shifts longitudes by whole turns so that the map's edge falls in their widest gap.
void open_at_widest_gap(std::vector<double>& degrees) {
  constexpr std::size_t turn = 360;
  const auto degree_of = [](double longitude) {
    return static_cast<std::size_t>(longitude + 180) % turn;
  };
  std::array<bool, turn> occupied{};
  for (double& longitude : degrees) {
    longitude -= turn * std::floor((longitude + 180) / turn);
    if (std::isfinite(longitude)) {
      occupied[degree_of(longitude)] = true;
    }
  }
  // The first lap only measures the gap that runs over the date line, which so wins ties.
  std::size_t west = 0;
  std::size_t widest = 0;
  for (std::size_t step = 0, gap = 0; step < 2 * turn; ++step) {
    if (!occupied[step % turn]) {
      ++gap;
      continue;
    }
    if (step >= turn && gap > widest) {
      widest = gap;
      west = step % turn;
    }
    gap = 0;
  }
  for (double& longitude : degrees) {
    if (std::isfinite(longitude) && degree_of(longitude) < west) {
      longitude += turn;
    }
  }
}

void jitter(std::vector<double>& codes, std::uint64_t seed) {
  constexpr double width = 0.6;
  for (std::size_t row = 0; row < codes.size(); ++row) {
    codes[row] += width * (chance(mix(seed) + row) - 0.5);
  }
}

} // namespace

Plane column_plane(const Points& points, Plane columns, std::array<Reading, 2> readings, Run& run) {
  for (std::size_t side = 0; side < 2; ++side) {
    std::vector<double>& values = columns[side];
    for (std::size_t row = 0; row < values.size(); ++row) {
      values[row] = points.point_of_row[row] == no_index ? NAN : values[row];
    }
    if (readings[side] == Reading::rank) {
      values = ranks_of(values, run);
    } else if (readings[side] == Reading::longitude) {
      open_at_widest_gap(values);
    } else if (readings[side] == Reading::category) {
      jitter(values, side);
    }
  }
  return columns;
}

double column_span(const Points& points, std::size_t column) {
  double least = infinity;
  double greatest = -infinity;
  for (Index point = 0; point < points.size(); ++point) {
    least = std::min(least, points.coordinates.row(point)[column]);
    greatest = std::max(greatest, points.coordinates.row(point)[column]);
  }
  return (greatest - least) * points.unit;
}

} // namespace coppice
