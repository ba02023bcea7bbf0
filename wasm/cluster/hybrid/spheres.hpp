#pragma once

#include "mst/dataset.hpp"

#include <array>

namespace coppice::hybrid {

/// How many neighbours a sphere holds at each scale.
inline constexpr std::array<Index, 5> scale_neighbours{4, 8, 16, 32, 64};

using ByScale = std::array<float, scale_neighbours.size()>;

/// An adaptive sphere about each point at each scale. Lengths are kept as levels: logarithms of
/// their ratio to a usual edge of the tree, so that a higher level is a sparser place.
struct Spheres {
  struct Sphere {
    /// The level of the mean distance to the neighbours, less `crowding`.
    ByScale level{};
    /// How much smaller the sphere would be if the copies in it were spread out.
    ByScale crowding{};
    /// 1 / the dimension of the data about the point: 1 along a curve, 1/2 in a plane, and so on
    /// (Levina and Bickel, "Maximum likelihood estimation of intrinsic dimension", 2004).
    ByScale thinness{};
  };

  Neighbours neighbours;
  /// Its edges join what no sphere does.
  std::shared_ptr<const SpanningTree> tree;
  /// The scales whose spheres hold at most half of the points; always the first.
  std::size_t scales = 1;
  /// The usual edge, and the shortest that is not 0.
  double unit = 1;
  double shortest = 1;
  std::vector<Sphere> of = {};
  /// The level of each of the neighbours' distances.
  std::vector<float> link_levels = {};

  Index size() const { return static_cast<Index>(of.size()); }
  float level_of(double distance) const;
  double radius(Index point, std::size_t scale) const;
};

/// Needs more points than the first scale has neighbours.
Spheres grow_spheres(Dataset& dataset, Run& run);

} // namespace coppice::hybrid
