#pragma once

#include "base/index.hpp"
#include "base/run.hpp"

#include <span>
#include <vector>

namespace coppice {

/// `rows` by their `keys`. Equal keys keep their order, and NaN comes last either way.
std::vector<Index> order_rows(std::span<const double> keys, std::vector<Index> rows,
                              bool descending, Run& run);

} // namespace coppice
