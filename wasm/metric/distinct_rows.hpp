#pragma once

#include "metric/points.hpp"
#include "metric/row_keys.hpp"

namespace coppice {

/// Orders the rows by key, then by content, and collapses copies; see `row_keys`. Rows must hold no
/// negative zero and one kind of NaN. Fills only the three row maps.
Points distinct_rows(const Matrix& rows, Buffer<Keyed> keys, Run& run);

} // namespace coppice
