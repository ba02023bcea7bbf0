#pragma once

#include "base/run.hpp"
#include "mst/spanning_tree.hpp"

namespace coppice {

class Search;

/// The exact minimum spanning tree of a search's points. Ties go by their numbers alone.
/// With `min_samples` above 1 it is under mutual reachability; see Dataset::tree.
SpanningTree boruvka(const Search& search, Index min_samples, Run& run);

} // namespace coppice
