#pragma once

// Groups that the vote cannot see, because too few of their points take part in it. The spanning
// tree of the whole table shows them, if they stand well apart.

#include "mst/dataset.hpp"

namespace coppice::hybrid {

struct IslandRule {
  /// In points.
  Index least_size;
  Index most_size;
  /// How many times as long as an island's own edges the one that leads off it must be.
  double least_ratio;
  /// The length that this edge must pass in any case.
  double least_gap;
};

/// The points of each island, ascending. One pass over the edges.
std::vector<std::vector<Index>> find_islands(const SpanningTree& tree, const IslandRule& rule);

/// Gives each island a new label, unless it is most of a cluster already.
void label_islands(std::span<const std::vector<Index>> islands, std::span<Label> labels);

/// For a handful of points: their parts, from 1, if the tree's edges fall plainly into short and
/// long, or if each point stands for many rows. Otherwise all are 1.
std::vector<Label> plain_groups(const Points& points, const SpanningTree& tree);

} // namespace coppice::hybrid
