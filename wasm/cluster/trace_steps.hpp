#pragma once

// The steps that several algorithms' traces share.

#include "cluster/algorithm.hpp"

namespace coppice {

/// Step 0, the rows alone, with every time set to never.
Trace begin_trace(const Result& result);

/// One step for each round of Boruvka's algorithm.
void add_boruvka_rounds(Trace& trace, const Result& result);

/// A step in which the cut edges that have no time yet stand out; none if there are no such edges.
void add_cuts(Trace& trace, const Result& result);

/// A last step in which each colour spreads along its cluster's edges to the rows that lack it.
void add_colour_spread(Trace& trace, const Result& result);

} // namespace coppice
