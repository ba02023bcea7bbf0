#pragma once

#include "cluster/algorithm.hpp"
#include "cluster/hybrid/condensations.hpp"
#include "cluster/hybrid/vote.hpp"

namespace coppice::hybrid {

/// Spheres grow, links appear, the pruned ones fade, and the networks take colour about centres.
Trace trace_condensations(Dataset& dataset, const Result& result, std::span<const double> nearest,
                          const Condensations& condensations, Run& run);

/// Spheres grow, condensations form and merge, the sparse ones fade, and the dense cores take
/// colour and flood the rest. `origins` are the points that voted, and `stages` cover every point.
Trace trace_vote(const Points& points, const Result& result, const Vote& vote,
                 std::span<const Index> origins, const Vote::Stages& stages, Run& run);

/// For a table too small for spheres: its tree, its gaps and its centres.
Trace trace_plain_groups(const Result& result);

} // namespace coppice::hybrid
