#pragma once

#include "spatial/shortlist.hpp"

namespace coppice {

/// For each point of a leaf, exactly the `k` nearest others: shortlists, confirmed by true keys.
class Nearest {
public:
  struct Neighbour {
    double key;
    Index point;

    bool operator<(const Neighbour& other) const {
      return key < other.key || (key == other.key && point < other.point);
    }
  };

  /// Which of several points at the k-th key are taken: the lowest numbers, or whichever is
  /// quickest.
  enum class Ties : std::uint8_t { lowest, any };

  /// There must be more than `k` points. With `k` of 0 only the shortlists are made.
  Nearest(const Search& search, Index k, Ties ties, Index shortlist_length);

  void find(Index leaf);

  /// Nearest first.
  std::span<const Neighbour> of(Index slot) const {
    return std::span(neighbours_).subspan(slot * k_, k_);
  }
  const Shortlists& shortlists() const { return shortlists_; }

  /// Finds every leaf's neighbours, on all threads, and shows each to `use(leaf, nearest)`.
  void for_leaves(Run& run, const std::function<void(Index, const Nearest&)>& use) const;

private:
  class Repairer;

  std::span<Neighbour> list(Index slot) { return std::span(neighbours_).subspan(slot * k_, k_); }

  const Search* search_;
  std::size_t k_;
  Ties ties_;
  Shortlists shortlists_;
  std::vector<Neighbour> neighbours_;
};

} // namespace coppice
