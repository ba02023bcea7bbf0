#pragma once

#include "analysis/placement.hpp"

namespace coppice {

struct Projection {
  /// One place a point.
  Plane plane;
  /// Each axis's share of the variance: of all rows, or of the landmarks where there are some.
  std::array<double, 2> shares{};
  Index landmarks = 0;
};

/// The first two principal components of points that have positions, counting each row. With many
/// columns the directions are sought on a sample; the shares are always those of the plane given.
Projection principal_components(const Points& points, Run& run);

/// Classical scaling of any distance, exact for up to 200 points and from landmarks beyond.
Projection classical_scaling(const Points& points, Run& run);

} // namespace coppice
