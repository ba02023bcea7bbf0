#pragma once

// Moulavi, Jaskowiak, Campello, Zimek and Sander, "Density-based clustering validation", 2014.

#include "analysis/groups.hpp"

namespace coppice {

/// Sets the sparsest place inside each cluster against the densest between it and another, from -1
/// to 1, with one label a row. Rows labelled 0 or alone in a cluster score 0. Copies weigh in core
/// distances but are one node of a cluster's tree, and among edges of equal reachability that tree
/// takes the one to the densest point, so that strays are its leaves. Past the affordable number of
/// points it is worked out on a draw.
Score dbcv(const Points& points, std::span<const Label> labels, Run& run);

} // namespace coppice
