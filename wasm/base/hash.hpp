#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace coppice {

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014). `mix(i)` serves as a seeded random
/// number that is the same on every platform.
constexpr std::uint64_t mix(std::uint64_t x) {
  x += 0x9e3779b97f4a7c15U;
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31U);
}

/// A seeded random number from 0 up to 1.
constexpr double chance(std::uint64_t seed) {
  return static_cast<double>(mix(seed) >> 11U) * 0x1p-53;
}

inline std::uint64_t hash_of(std::span<const double> values) {
  std::uint64_t hash = 0;
  for (const double value : values) {
    hash = mix(hash ^ std::bit_cast<std::uint64_t>(value));
  }
  return hash;
}

} // namespace coppice
