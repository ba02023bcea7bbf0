#pragma once

#include "metric/points.hpp"

namespace coppice {

/// Searches take points in leaves of this many consecutive numbers.
inline constexpr Index leaf_size = 32;

/// Renumbers the points so that each aligned run of `leaf_size` times a power of two is a cell of a
/// k-d tree. The new order depends only on the old one and on the
/// coordinates.
void order_in_space(Points& points, Run& run);

} // namespace coppice
