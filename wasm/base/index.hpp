#pragma once

#include <cstdint>
#include <limits>

namespace coppice {

/// The position of a row, a point or an edge.
using Index = std::uint32_t;
inline constexpr Index no_index = std::numeric_limits<Index>::max();

/// A cluster's number; 0 is no cluster.
using Label = std::int32_t;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

} // namespace coppice
