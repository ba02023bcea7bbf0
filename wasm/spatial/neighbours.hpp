#pragma once

#include "base/index.hpp"
#include "base/run.hpp"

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

class Search;

/// `k` is lowered to the number of other points.
Neighbours find_neighbours(const Search& search, Index k, Run& run);

/// Calls `found(point, other, distance)` for every other point within `radii[point]`, from several
/// threads, but for any one `point` from one thread. A negative radius finds nothing.
using Found = FunctionRef<void(Index point, Index other, double distance)>;
void find_within(const Search& search, std::span<const double> radii, const Found& found, Run& run);

} // namespace coppice
