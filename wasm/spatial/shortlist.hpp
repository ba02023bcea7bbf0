#pragma once

#include "spatial/search.hpp"

namespace coppice {

/// For each point of a leaf, the points that are nearest by rough keys, in that order.
class Shortlists {
public:
  /// This many entries past the end of a list may be read, as part of a vector.
  static constexpr std::size_t padding = 8;

  /// Lists get at least `length` entries. Where the points run out, they end in the point itself.
  Shortlists(const Search& search, Index length);

  /// Replaces the lists with those of `leaf`.
  void find(Index leaf);

  Index length() const { return static_cast<Index>(width_ - 1); }
  std::span<Index> of(Index slot) { return {&points_[slot * width_], length()}; }
  std::span<const Index> of(Index slot) const { return {&points_[slot * width_], length()}; }
  /// No point that is not listed has a lower key.
  double floor(Index slot) const { return floors_[slot]; }

private:
  const Search* search_;
  /// One more than the length, and even.
  std::size_t width_;
  std::vector<double> entries_;
  std::vector<Index> points_;
  PerSlot<double> floors_{};
};

} // namespace coppice
