#pragma once

#include "mst/blocks.hpp"
#include "mst/exits.hpp"

namespace coppice {

/// The components of a growing spanning tree, numbered from 0.
class Forest {
public:
  /// Takes over the components of `blocks`.
  Forest(const LeafTree& tree, Blocks& blocks, Run& run);

  Index count() const { return static_cast<Index>(sizes_.size()); }
  const Groups& components() const { return components_; }
  /// The largest component. It has the most to search, so it waits for the others to join it.
  Index resting() const;

  /// Joins all the others along their exits, which are added to `edges` with keys for weights.
  void join(const Exits& exits, std::vector<Edge>& edges, Run& run);

private:
  template <class InLeaf> void renumber(Run& run, InLeaf in_leaf);

  LeafTree tree_;
  Groups components_;
  std::vector<Index> sizes_;
};

} // namespace coppice
