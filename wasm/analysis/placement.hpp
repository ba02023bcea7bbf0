#pragma once

// From coordinates on a plane to the single-precision positions that a plot draws.

#include "metric/points.hpp"

#include <array>
#include <vector>

namespace coppice {

/// The x and the y of each row or point; NaN where it has no place.
using Plane = std::array<std::vector<double>, 2>;

struct PlacedAxis {
  /// A coordinate is `origin + unit * position`.
  double origin = 0;
  double unit = 1;
  /// The least and the greatest position.
  float low = 0;
  float high = 0;
};

struct Placement {
  /// x, y for each row, between -1 and 1; NaN for a row that lacks either.
  std::vector<float> positions;
  std::array<PlacedAxis, 2> axes;
  /// The rows on each spot, at the first of them, and 0 at the others. Empty if none share one.
  std::vector<Index> copies;
};

/// Measures each axis from about its median, so that the bulk of the rows keeps its detail in
/// single precision whatever the offset, the scale or the outliers.
Placement place_rows(const Plane& rows, Run& run);

/// A plane of points as one of rows.
Plane by_row(const Points& points, const Plane& plane, Run& run);

} // namespace coppice
