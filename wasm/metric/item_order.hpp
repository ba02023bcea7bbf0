#pragma once

#include "base/buffer.hpp"
#include "metric/points.hpp"

namespace coppice {

/// The points, whose `rows` are item sets, in an order that keeps like sets together: that of a
/// tree whose nodes each part the sets that have some item from those that lack it.
Buffer<Index> order_by_items(const Matrix& rows, const Points& points, Run& run);

} // namespace coppice
