#pragma once

#include "cluster/algorithm.hpp"
#include "cluster/hybrid/condensations.hpp"

namespace coppice::hybrid {

/// Spheres grow, links appear, the pruned ones fade, and the networks take colour about centres.
Trace trace_condensations(Dataset& dataset, const Result& result, std::span<const double> nearest,
                          const Condensations& condensations, Run& run);

} // namespace coppice::hybrid
