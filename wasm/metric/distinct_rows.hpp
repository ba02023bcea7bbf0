#pragma once

#include "metric/points.hpp"

namespace coppice {

/// Orders the rows by content and collapses copies, leaving out those marked in `unplaced`. Rows
/// must hold no negative zero and one kind of NaN. Fills the coordinates and the three row maps.
Points distinct_rows(const Matrix& rows, const std::vector<std::uint8_t>& unplaced, Run& run);

} // namespace coppice
