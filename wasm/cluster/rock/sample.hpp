#pragma once

#include "metric/points.hpp"

namespace coppice::rock {

/// The rows that ROCK merges, called members. Copies of a row are separate members.
struct Sample {
  /// Each member's point, ascending.
  std::vector<Index> points;
  /// For the first member of a point, how many members it has; 0 for the others.
  std::vector<Index> weights;

  Index size() const { return static_cast<Index>(points.size()); }
  /// The first member of each point.
  std::vector<Index> originals() const;
  std::vector<Index> distinct_points() const;
};

/// Up to `count` of the rows that can be placed, chosen by content alone.
Sample sample_rows(const Points& points, std::size_t count);

/// A row for each member: a point's members take its rows in input order.
std::vector<Index> rows_of(const Sample& sample, const Points& points);

} // namespace coppice::rock
