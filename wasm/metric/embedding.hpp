#pragma once

// From the user's columns to the rows that a measure takes.

#include "metric/points.hpp"

namespace coppice {

/// Scales each row to length 1, marking rows of zeros in `unplaced`.
void normalise_rows(Matrix& rows, std::vector<std::uint8_t>& unplaced, Run& run);

/// Latitudes and longitudes in degrees as unit vectors.
Matrix on_sphere(const Matrix& degrees, Run& run);

struct ItemSets {
  Matrix items;
  Index item_count;
};

/// Each row as ascending item numbers. A basket keeps its items; a categorical cell is the item
/// (column, value); any other cell is its column's item unless it is 0. Missing cells give none.
ItemSets item_sets(Matrix rows, const std::vector<std::uint8_t>& categorical);

/// Checks a square table of distances and collapses identical rows.
Points distance_table_points(const Matrix& distances, Run& run);

} // namespace coppice
