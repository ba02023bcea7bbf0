#pragma once

#include "mst/dataset.hpp"

#include <optional>

namespace coppice::hybrid {

/// The points that vote: the table's own or, if it is large or rounded, stand-ins for them.
struct Sample {
  /// Absent if the table itself votes.
  std::optional<Points> stand_ins;
  /// The table's point behind each that votes, ascending. A point with copies may come repeatedly.
  std::vector<Index> origins;
  /// The coarsest step to which a column was rounded, as a distance; 0 if none matters.
  double rounding_step = 0;
};

inline constexpr Index most_voting_points = 12'000;

/// A rounded column would slice every cluster into layers, so stand-ins are spread evenly over the
/// values that round to theirs.
Sample draw_sample(const Points& points, const SpanningTree& tree, Run& run);

/// For each point of `tree`, 1 + the member of the sample that the tree joins it to first.
std::vector<Label> representatives(const SpanningTree& tree, const Sample& sample);

} // namespace coppice::hybrid
