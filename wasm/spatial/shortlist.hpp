#pragma once

#include "spatial/search.hpp"

namespace coppice {

/// A point and a bound that its key is not below, packed so that candidates order by their bounds.
class Candidate {
public:
  Candidate() = default;
  Candidate(double bound, Index point)
      : bits_((std::bit_cast<std::uint64_t>(bound) & ~std::uint64_t{no_index}) | point) {}

  double bound() const { return std::bit_cast<double>(bits_ & ~std::uint64_t{no_index}); }
  Index point() const { return static_cast<Index>(bits_); }

private:
  std::uint64_t bits_;
};

/// For each point of a leaf, the points that are nearest by rough keys, in that order.
class Shortlists {
public:
  /// Lists get at least `length` entries. Where the points run out, they end in the point itself.
  Shortlists(const Search& search, Index length);

  /// Replaces the lists with those of `leaf`.
  void find(Index leaf);

  std::span<const Candidate> of(Index slot) const {
    return std::span(candidates_).subspan(slot * width_, width_ - 1);
  }
  /// No point that is not listed has a lower key.
  double floor(Index slot) const { return candidates_[(slot + 1) * width_ - 1].bound(); }

private:
  const Search* search_;
  /// One more than the length, and even.
  std::size_t width_;
  std::vector<double> entries_;
  std::vector<Candidate> candidates_;
};

} // namespace coppice
