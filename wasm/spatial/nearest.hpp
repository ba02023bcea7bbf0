#pragma once

#include "spatial/shortlist.hpp"

namespace coppice {

/// For each point of a leaf, a shortlist in order of true key. Its first `k`
/// entries are exactly the nearest points.
class Nearest {
public:
  /// Which of several points at one key come first: the lowest numbers, or whichever is
  /// quickest.
  enum class Tied : std::uint8_t { lowest, any };

  /// There must be more than `k` points.
  Nearest(const Search& search, Index k, Tied ties, Index shortlist_length);

  void find(Index leaf);

  Index length() const { return shortlists_.length(); }
  std::span<const Index> points(Index slot) const { return shortlists_.of(slot); }
  std::span<const double> keys(Index slot) const {
    return {&keys_[slot * shortlists_.length()], shortlists_.length()};
  }
  /// No point that is not listed has a lower key.
  double floor(Index slot) const { return shortlists_.floor(slot); }

  /// Finds every leaf's neighbours, on all threads, and shows each to `use(leaf, nearest)`.
  void for_leaves(Run& run, FunctionRef<void(Index, const Nearest&)> use) const;

private:
  class Repairer;

  bool comes_before(double key, Index point, Index slot, std::size_t place) const {
    const double theirs = keys(slot)[place];
    return key < theirs || (key == theirs && point < points(slot)[place]);
  }
  /// Overwrites the entry at `place`, and moves the new one up to where it belongs.
  void insert(double key, Index point, Index slot, std::size_t place);

  const Search* search_;
  std::size_t k_;
  Tied ties_;
  Shortlists shortlists_;
  std::vector<double> keys_;
};

} // namespace coppice
