#pragma once

#include "base/buffer.hpp"
#include "base/index.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace coppice {

/// Searches compare rough keys: floats that SIMD makes cheap. This says by how much one can exceed
/// the true key, which is all that it takes to make sure that a search misses nothing. As lengths,
///   rough <= true * scale * stretch + slack of either point.
struct Tolerance {
  /// Whether a key is the square of a length.
  bool squared = false;
  double scale = 1;
  double stretch = 1;
  /// One a point, or none at all.
  Buffer<float> slacks = {};
  /// Whether every true key is a whole number. Then bounds can be rounded, and ties told from wins.
  bool whole = false;

  double slack(Index point) const { return slacks.size() == 0 ? 0 : slacks[point]; }
  double length(double key) const { return squared ? std::sqrt(key) : key; }
  double key(double length) const { return squared ? length * length : length; }

  /// A true key as a rough one. Like every rough key, it is finite.
  float rough(double true_key) const {
    return static_cast<float>(std::min(true_key * key(scale), 0x1p126));
  }

  /// At least the rough length, but for its slack, of a pair whose true key is at most the given
  /// one.
  double rough_length(double true_key) const {
    return length(whole ? std::floor(true_key) : true_key) * scale * stretch;
  }

  /// Above the rough key of every pair with `point` that a `rough_length` covers.
  float reach(Index point, double covered) const {
    const auto rough = static_cast<float>(key(covered + slack(point)));
    constexpr auto endless = std::bit_cast<std::int32_t>(std::numeric_limits<float>::infinity());
    return std::bit_cast<float>(std::min(std::bit_cast<std::int32_t>(rough) + 1, endless));
  }

  /// At most the true key of every pair with `point` whose rough key is at least the given one.
  double floor(Index point, float rough) const {
    const double least = key(std::max(length(rough) - slack(point), 0.0) / (scale * stretch));
    return whole ? std::ceil(least) : least;
  }
};

} // namespace coppice
