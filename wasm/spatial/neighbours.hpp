#pragma once

#include "base/index.hpp"

#include <span>
#include <vector>

namespace coppice {

/// Each point's `k` nearest other points, nearest first, with ties going to the lower index.
struct Neighbours {
  Index k = 0;
  std::vector<Index> points;
  std::vector<double> distances;

  std::span<const Index> of(Index point) const {
    return std::span(points).subspan(std::size_t{point} * k, k);
  }
  std::span<const double> distances_of(Index point) const {
    return std::span(distances).subspan(std::size_t{point} * k, k);
  }
};

} // namespace coppice
