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

  /// Returns false if the two were already in one set. This is Rem's algorithm: it climbs from both
  /// at once, and hangs each member that it passes from the lower of their parents.
  bool unite(Index a, Index b) {
    Index* const parent = parent_.data();
    while (parent[a] != parent[b]) {
      const Index higher = parent[a] > parent[b] ? a : b;
      b ^= a ^ higher;
      a = std::exchange(parent[higher], parent[b]);
      if (a == higher) {
        return true;
      }
    }
    return false;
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
