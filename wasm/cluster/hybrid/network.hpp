#pragma once

#include "base/union_find.hpp"
#include "cluster/hybrid/spheres.hpp"

namespace coppice::hybrid {

/// A group of points. Each point has one unit of link weight at each scale, shared among the
/// neighbours in its sphere, the nearer taking more.
struct Region {
  float size = 0;
  /// The level of its densest point.
  ByScale peak{};
  /// Sums over its points.
  ByScale levels{};
  ByScale level_squares{};
  ByScale thinness{};
  /// The most link weight across any of the borders that it has absorbed.
  ByScale width{};
};

/// The links between two regions.
struct Border {
  Index a;
  Index b;
  ByScale weight{};
  /// The lowest level at which a link crosses: that of its length or of either end's sphere.
  ByScale pass{};
};

/// Regions that merge, and the borders between them. They stay connected, by the spanning tree.
class Network {
public:
  /// `regions` numbers each point's region from 0, without gaps. Only the links to the nearest
  /// `reach` neighbours count.
  Network(const Spheres& spheres, std::span<const Index> regions, Index reach, Run& run);

  const Region& region(Index id) const { return regions_[id]; }
  Index region_count() const { return count_; }
  Index point_count() const { return points_; }
  std::size_t scales() const { return scales_; }

  /// Offers the borders to `accept`, the one with the greatest `priority` first, and merges across
  /// those that it accepts, until `fewest` regions remain. A border that was refused is offered
  /// again once either side has grown.
  void merge(FunctionRef<float(const Border&)> priority, FunctionRef<bool(const Border&)> accept,
             Index fewest = 1);

  /// For each of the first regions, the one that holds it now, numbered from 0.
  std::vector<Index> partition() const { return UnionFind(sets_).into_sets(); }

private:
  void gather_borders(std::vector<std::vector<Border>> outward);
  /// Returns the region that remains.
  Index merge_across(Index border);

  std::vector<Region> regions_;
  std::vector<Border> borders_;
  /// How often each border has changed; no_index once it is gone.
  std::vector<Index> versions_;
  /// Each region's borders, with some that are gone.
  std::vector<std::vector<Index>> around_;
  /// Scratch, by region; no_index between merges.
  std::vector<Index> border_to_;
  UnionFind sets_;
  Index count_;
  Index points_;
  std::size_t scales_;
};

} // namespace coppice::hybrid
