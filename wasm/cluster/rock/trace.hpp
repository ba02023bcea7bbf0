#pragma once

#include "cluster/algorithm.hpp"
#include "cluster/rock/workings.hpp"

namespace coppice::rock {

/// The neighbour graph, the merges up to the cut, the rows that were placed afterwards, and last
/// the spanning tree with its cut edges.
Trace trace_of(const Result& result, const Similarity& similarity, const Outcome& outcome,
               Run& run);

} // namespace coppice::rock
