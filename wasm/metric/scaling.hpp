#pragma once

#include "metric/points.hpp"

namespace coppice {

/// Centres and scales a column by its rows that are not `unplaced`, passing over NaN. The result
/// does not depend on the order of the rows, to the last bit. A constant column becomes 0.
void scale_column(Matrix& rows, std::size_t column, Scale scale,
                  const std::vector<std::uint8_t>& unplaced);

/// Divides all values by a power of two if their squares could overflow or underflow; returns it.
double bring_into_range(std::vector<double>& values);

/// Replaces the coordinates by ones with unit covariance, in which Euclidean distance is the
/// Mahalanobis distance. Directions with no variance are dropped.
void whiten(Points& points, Run& run);

} // namespace coppice
