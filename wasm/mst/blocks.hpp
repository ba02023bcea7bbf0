#pragma once

#include "mst/block_forest.hpp"
#include "spatial/search.hpp"

namespace coppice {

/// All points, in blocks of `leaves_each` leaves.
struct Blocks {
  Index leaves_each;
  std::vector<Block> list;
  /// Each slot's component, numbered from 0 within its block.
  Buffer<Index> components;
  /// No edge from a point to another component has a lower key, unless it is a link.
  Buffer<double> floors;
  /// Each point's core distance as a key; empty under the plain distance.
  std::vector<double> cores;
};

/// Finds most of the tree, a block at a time, while that block's points are in the cache.
Blocks grow_in_blocks(const Search& search, Index min_samples, Run& run);

} // namespace coppice
