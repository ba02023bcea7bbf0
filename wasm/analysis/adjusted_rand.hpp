#pragma once

#include "base/index.hpp"

#include <span>

namespace coppice {

/// The adjusted Rand index (Hubert and Arabie, 1985): 1 for equal partitions, about 0 for unrelated
/// ones, never NaN. Item i counts `weights[i]` times, or once if that is empty. An item labelled 0
/// is a cluster of its own, each time that it counts; one with a negative label on either side is
/// left out. Linear in the number of items and the greatest labels.
double adjusted_rand(std::span<const Label> a, std::span<const Label> b,
                     std::span<const Index> weights = {});

} // namespace coppice
