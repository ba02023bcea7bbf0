#pragma once

#include "base/index.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace coppice {

/// The Gini index of the sizes of clusters that merge.
///
/// As |x - y| = x + y - 2 min(x, y), the index needs only the sum over pairs of the smaller size.
/// That is the sum over t of the pairs among the clusters with more than t rows, and a merge
/// changes those counts in as many places as its smaller side has rows: O(n log n) over all merges.
class SizeInequality {
public:
  explicit SizeInequality(std::span<const Index> sizes)
      : rows_(std::accumulate(sizes.begin(), sizes.end(), Index{0})), larger_than_(rows_ + 1) {
    for (const Index size : sizes) {
      grow(0, size);
    }
    find_smallest();
  }

  void merge(Index a, Index b) {
    for (Index t = 0; t < std::min(a, b); ++t) {
      smaller_sizes_ -= --larger_than_[t];
    }
    grow(std::max(a, b), a + b);
    find_smallest();
  }

  /// From 0 for equal sizes towards 1.
  double gini() const {
    const std::int64_t all = std::int64_t{larger_than_[0] - 1} * rows_;
    return all == 0 ? 0 : static_cast<double>(all - 2 * smaller_sizes_) / static_cast<double>(all);
  }

  Index smallest() const { return smallest_; }

private:
  void grow(Index from, Index to) {
    for (Index t = from; t < to; ++t) {
      smaller_sizes_ += larger_than_[t]++;
    }
  }

  void find_smallest() {
    while (larger_than_[smallest_] == larger_than_[0]) {
      ++smallest_;
    }
  }

  Index rows_;
  std::vector<Index> larger_than_;
  std::int64_t smaller_sizes_ = 0;
  Index smallest_ = 0;
};

} // namespace coppice
