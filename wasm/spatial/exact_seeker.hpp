#pragma once

#include "spatial/search.hpp"

namespace coppice {

/// A seeker that deals in true keys only.
///
/// Rough keys can fail to tell pairs apart: between two parallel lines, or towards a value such as
/// 1e38, nearly all pairs look alike. A k-d search then goes on in doubles.
class ExactSeeker : public Seeker {
public:
  ExactSeeker(const Search& search, Index own_leaf, Mask slots, const Groups* own_groups = nullptr)
      : Seeker(own_leaf, slots, own_groups), search_(&search) {}

  /// Calls `accept` once for each pair that `wants` holds for, leaving out a point's own group.
  void seek();

protected:
  /// If false, it is false for greater keys too, and at this key for points of higher number.
  virtual bool wants(Index slot, double key, Index other) const = 0;
  virtual void accept(Index slot, Index other, double key) = 0;

  /// Sets the reach of queries that want no key above this one.
  void limit(Mask slots, double key);
  const Search& search() const { return *search_; }

private:
  void take(Index other, Mask slots) final;
  Mask strangers_in(Index other, Index slot) const;
  bool confirm(Index slot, Index other);
  void descend(Index node, Mask slots, std::vector<double>& gaps);
  void scan(Index other, Mask slots, std::vector<double>& gaps);

  const Search* search_;
  PerSlot<double> limits_;
  /// At least every limit.
  double loosest_ = infinity;
  /// How many more pairs may pass the filter in vain.
  std::int64_t patience_ = 0;
  /// The leaves in which the sweep found something, and for which queries.
  std::vector<std::pair<Index, Mask>> taken_;
};

} // namespace coppice
