#pragma once

#include "analysis/placement.hpp"
#include "base/edge.hpp"

#include <span>

namespace coppice {

/// Draws a tree over points, given shortest edge first, with its longer side along x. Lengths grow
/// with the logarithm of the weight and leave room for crowded branches and for points that stand
/// for many rows. Points that the tree does not reach are NaN. Near-linear time.
Plane lay_out_tree(std::span<const Edge> edges, std::span<const Index> multiplicity, Run& run);

} // namespace coppice
