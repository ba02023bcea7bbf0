#pragma once

#include "cluster/algorithm.hpp"

namespace coppice::hybrid {

/// The article's algorithm: parameters `radiusFactor`, `prune` and `tolerance`.
std::unique_ptr<Algorithm> make_published(Dataset& dataset);

/// The vote across scales: parameter `detail`.
std::unique_ptr<Algorithm> make_robust(Dataset& dataset);

} // namespace coppice::hybrid
