#pragma once

#include "cluster/algorithm.hpp"
#include "cluster/rock/cuts.hpp"
#include "cluster/rock/history.hpp"

namespace coppice::rock {

/// The neighbour graph, the merges up to `cut`, the rows that were placed afterwards, and last the
/// spanning tree with its cut edges.
Trace trace_of(const Result& result, const Similarity& similarity, const History& history,
               const Cut& cut, Run& run);

} // namespace coppice::rock
