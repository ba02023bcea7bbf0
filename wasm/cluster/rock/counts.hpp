#pragma once

#include "base/index.hpp"

#include <span>
#include <vector>

namespace coppice::rock {

// Each reads a figure for 1, 2, ... clusters, and returns the counts that stand out, the clearest
// first. Where none does, that is the count 1 alone.

std::vector<Index> counts_by_evidence(std::span<const double> evidence);
std::vector<Index> counts_by_cost(std::span<const double> costs);

} // namespace coppice::rock
