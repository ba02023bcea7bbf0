// Placeholder: not built yet.
#include "cluster/algorithm.hpp"

namespace coppice {

std::unique_ptr<Algorithm> make_hybrid(Dataset& dataset) { return make_mst(dataset); }

} // namespace coppice
