#pragma once

#include "cluster/hybrid/network.hpp"

namespace coppice::hybrid {

/// How strongly it seems that a border parts two clusters (0 is even odds), at the scale that shows
/// it best and for the side that stands out less. A side with no more points than the smallest
/// sphere has no such evidence. `strongest` is the greatest evidence in the table, if known: beside
/// plain borders, a faint one that cuts across a curve counts for less.
float evidence(const Network& network, const Border& border, float strongest = 0);

inline constexpr float no_evidence = -1000;

} // namespace coppice::hybrid
