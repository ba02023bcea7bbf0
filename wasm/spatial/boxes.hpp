#pragma once

#include "base/buffer.hpp"
#include "spatial/leaves.hpp"

namespace coppice {

/// The bounding box of each node of a LeafTree, for points that have columns. A column in which a
/// value is missing has no bounds.
class Boxes {
public:
  Boxes(const Points& points, const LeafTree& tree, Run& run);

  std::span<const double> low(Index node) const { return {corner(node, 0), columns_}; }
  std::span<const double> high(Index node) const { return {corner(node, 1), columns_}; }

  /// At most the key between any point of one node and any of the other. `gaps` is scratch space.
  double key_between(Index a, Index b, std::vector<double>& gaps) const {
    return key_across(corner(a, 0), corner(a, 1), b, gaps);
  }
  double key_from(Index point, Index node, std::vector<double>& gaps) const {
    const double* const row = points_->coordinates.row(point).data();
    return key_across(row, row, node, gaps);
  }
  /// The key across a node's box.
  double diagonal_key(Index node) const;

  /// The child of `node` that is on the side of node `from`.
  Index nearer_child(Index node, Index from) const {
    const auto [middle, column] = splits_[node];
    return 2 * node + static_cast<Index>(low(from)[column] + high(from)[column] > 2 * middle);
  }

private:
  struct Split {
    double middle;
    Index column;
  };

  double key_across(const double* from, const double* to, Index node,
                    std::vector<double>& gaps) const;
  double* corner(Index node, Index side) const { return &corners_[(2 * node + side) * columns_]; }

  const Points* points_;
  std::size_t columns_;
  Buffer<double> corners_;
  std::vector<Split> splits_;
  std::vector<double> origin_;
};

} // namespace coppice
