#pragma once

#include "cluster/hybrid/network.hpp"

namespace coppice::hybrid {

/// The log odds that a border parts two clusters, at the scale that shows it best and for the side
/// that stands out less. A side with no more points than the smallest sphere has no such evidence.
float evidence(const Network& network, const Border& border);

inline constexpr float no_evidence = -1000;

} // namespace coppice::hybrid
