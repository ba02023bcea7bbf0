#pragma once

#include "base/index.hpp"
#include "base/run.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace coppice {

/// An integer that orders as the double does.
inline std::uint64_t ordered_bits(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  return bits ^ ((0 - (bits >> 63U)) | std::uint64_t{1} << 63U);
}

struct Keyed {
  std::uint64_t key;
  Index index;
  /// Room that would otherwise be padding. Carrying a value here spares fetching it afterwards.
  Index extra = 0;
};

/// Sorts by key, in parallel and in about linear time. Equal keys keep their order.
void sort_keyed(std::span<Keyed> items, Run& run);

} // namespace coppice
