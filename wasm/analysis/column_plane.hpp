#pragma once

#include "analysis/placement.hpp"

namespace coppice {

/// How a column's values become coordinates.
enum class Reading : std::uint8_t {
  number,
  /// Shifted by whole turns, so that a region across the date line stays in one piece.
  longitude,
  /// Codes, each moved by up to 0.3 so that the rows of one category can be told apart.
  category,
  /// From 1, with equal values sharing their mean rank.
  rank,
};

/// Two columns, one value a row, as a plane without the rows that `points` could not place.
Plane column_plane(const Points& points, Plane columns, std::array<Reading, 2> readings, Run& run);

/// The range of a column of the coordinates, in the units of distances under a plain norm.
double column_span(const Points& points, std::size_t column);

} // namespace coppice
