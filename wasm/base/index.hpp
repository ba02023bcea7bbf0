#pragma once

#include <bit>
#include <cstdint>
#include <limits>

namespace coppice {

/// The position of a row, a point or an edge.
using Index = std::uint32_t;
inline constexpr Index no_index = std::numeric_limits<Index>::max();

/// A cluster's number; 0 is no cluster.
using Label = std::int32_t;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// The bits of a length, which is not negative, order as it does and are quicker to compare.
constexpr std::uint64_t bits_of(double length) { return std::bit_cast<std::uint64_t>(length); }

} // namespace coppice
