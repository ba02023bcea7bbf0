#pragma once

#include "base/buffer.hpp"
#include "base/matrix.hpp"
#include "base/sort.hpp"

namespace coppice {

/// Keys from here up mark the rows that cannot be placed.
inline constexpr std::uint64_t unplaced_key = std::uint64_t{1} << 63U;

/// A key for each row, which does not depend on the order of the rows and is the same for copies.
/// In a long table of few columns, rows with near keys are near each other, so later passes over
/// one part of the space stay in the cache.
Buffer<Keyed> row_keys(const Matrix& rows, const std::vector<std::uint8_t>& unplaced, Run& run);

} // namespace coppice
