#pragma once

#include "base/index.hpp"

#include <numeric>
#include <utility>
#include <vector>

namespace coppice {

/// Disjoint sets with path halving. A set's root is its smallest member.
class UnionFind {
public:
  explicit UnionFind(std::size_t size) : parent_(size) {
    std::iota(parent_.begin(), parent_.end(), Index{0});
  }

  Index find(Index member) {
    while (parent_[member] != member) {
      member = parent_[member] = parent_[parent_[member]];
    }
    return member;
  }

  /// Returns false if the two were already in one set.
  bool unite(Index a, Index b) {
    a = find(a);
    b = find(b);
    parent_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

  /// Each member's set, numbered from 0 in order of first member. Parents precede their children,
  /// so one pass does it.
  std::vector<Index> into_sets() && {
    Index count = 0;
    for (Index member = 0; member < parent_.size(); ++member) {
      parent_[member] = parent_[member] == member ? count++ : parent_[parent_[member]];
    }
    return std::move(parent_);
  }

private:
  std::vector<Index> parent_;
};

} // namespace coppice
