#pragma once

#include "cluster/algorithm.hpp"
#include "cluster/rock/similarity.hpp"

namespace coppice::rock {

/// Over theta: a row's mean number of neighbours, the clusters of two or more that are left when
/// links run out, and the rows without a link.
std::vector<Curve> theta_curves(const Similarity& similarity, Run& run);

} // namespace coppice::rock
