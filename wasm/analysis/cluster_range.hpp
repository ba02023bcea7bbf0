#pragma once

#include "base/index.hpp"

#include <numeric>
#include <span>
#include <vector>

namespace coppice {

/// The clusters labelled `first` up to `first + count - 1`. Describing a page of clusters at a
/// time keeps memory small when there are thousands of clusters and thousands of columns.
struct ClusterRange {
  Label first;
  Index count;

  /// The place of `label` in the range; `count` or more if it lies outside.
  Index place(Label label) const { return static_cast<Index>(label - first); }
  bool holds(Label label) const { return place(label) < count; }
};

/// The indexes that carry each label of a range, ascending.
class Members {
public:
  template <class Labels>
  Members(const Labels& labels, ClusterRange range) : starts_(range.count + 2) {
    for (const auto label : labels) {
      if (range.holds(label)) {
        ++starts_[range.place(label) + 2];
      }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    indexes_.resize(starts_.back());
    for (Index index = 0; index < labels.size(); ++index) {
      if (range.holds(labels[index])) {
        indexes_[starts_[range.place(labels[index]) + 1]++] = index;
      }
    }
  }

  std::span<const Index> of(std::size_t place) const {
    return std::span(indexes_).subspan(starts_[place], starts_[place + 1] - starts_[place]);
  }

  /// One label after another.
  std::span<const Index> all() const { return indexes_; }

private:
  std::vector<Index> starts_;
  std::vector<Index> indexes_;
};

} // namespace coppice
