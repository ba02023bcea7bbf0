#pragma once

// The steps that several algorithms' traces share.

#include "cluster/algorithm.hpp"

namespace coppice {

/// Step 0, the rows alone, with every time set to never.
Trace begin_trace(const Result& result);

/// More than this hide one another.
inline constexpr std::size_t most_spheres = 2000;

void add_sphere(Trace& trace, Index row, double radius, float shown, float hidden);
void add_link(Trace& trace, Index source, Index target, float shown, float hidden);

/// One step for each round of Boruvka's algorithm.
void add_boruvka_rounds(Trace& trace, const Result& result);

/// A step in which the cut edges that have no time yet stand out; none if there are no such edges.
void add_cuts(Trace& trace, const Result& result);

/// A last step in which each colour spreads along its cluster's edges to the rows that lack it.
void add_colour_spread(Trace& trace, const Result& result);

} // namespace coppice
