#pragma once

#include "base/edge.hpp"
#include "base/run.hpp"

#include <span>
#include <vector>

namespace coppice {

/// Labels each of `count` points with the piece that `edges` put it in, from 1 in order of first
/// point. It is quickest where most edges join near numbers.
std::vector<Label> label_pieces(Index count, std::span<const Edge> edges, Run& run);

} // namespace coppice
