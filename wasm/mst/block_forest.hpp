#pragma once

#include "base/buffer.hpp"
#include "base/edge.hpp"

#include <span>
#include <vector>

namespace coppice {

/// A run of points, among which the tree has been grown as far as their shortlists allow. Weights
/// are keys.
struct Block {
  std::vector<Edge> tree;
  /// From a point to each one on its shortlist that may be in another component.
  std::vector<Edge> links;
  /// How many points each of its components has.
  std::vector<Index> sizes;
};

/// The first rounds of Boruvka's algorithm, for one block after another. A component stops when its
/// shortest edge out may be one that is not listed, or one that leaves the block.
class BlockForest {
public:
  /// For blocks of up to `most_points`, which is below 2^16, and lists of `length`, below 32.
  BlockForest(Index most_points, Index length);

  void start(Index first_point, Index count);
  /// A point's shortlist, nearest first; up to 8 entries past its end are read and ignored. No
  /// other edge from the point has a key below `floor`.
  void list(Index point, const Index* others, const double* keys, double floor);
  /// For mutual reachability. A link that leaves the block still lacks its far end's core.
  void raise_to_cores(std::span<const double> cores);
  /// Also writes each point's component, numbered from 0, to `components`.
  Block grow(Index* components);

private:
  /// A point's number within the block.
  using Local = std::uint16_t;

  /// A bit for each entry of a list that is not in the point's component.
  std::uint32_t places_outside(Index point) const;
  void choose_exits();
  /// For `count` components: labels each name with the one that it joins, and notes the edge.
  void take_exits(Index count);
  /// Labels every point with its new name, and returns how many names remain.
  Index rename(Index count);

  Index length_;
  /// Entries a list: `length_`, the floor, and filling up to whole vectors.
  Index width_;
  Index first_ = 0;
  Index count_ = 0;
  bool is_sorted_ = true;

  Buffer<Index> others_;
  /// The same, or `count_` for an entry that cannot be taken here.
  Buffer<Local> locals_;
  Buffer<double> keys_;

  /// Each point's component goes by one of its points, which are in `names_`.
  Buffer<Local> components_;
  Buffer<Local> names_;
  /// For each of `names_`, the component that its exit leads to.
  Buffer<Local> targets_;
  /// By name, the best exit: twice its key's bits, plus 1 if it cannot be taken; and its entry.
  Buffer<std::uint64_t> ranks_;
  std::vector<Index> entries_;
  /// The tree as it grows, and afterwards the links.
  Buffer<Edge> edges_;
};

} // namespace coppice
