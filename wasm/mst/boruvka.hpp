#pragma once

#include "base/run.hpp"
#include "mst/spanning_tree.hpp"

namespace coppice {

class Search;

/// The exact minimum spanning tree of a search's points, with ties going to the lowest numbers.
/// With `min_samples` above 1 it is under mutual reachability; see Dataset::tree.
SpanningTree boruvka(const Search& search, Index min_samples, Run& run);

} // namespace coppice
