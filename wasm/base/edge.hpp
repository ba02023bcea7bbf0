#pragma once

#include "base/index.hpp"

#include <algorithm>
#include <span>
#include <tuple>

namespace coppice {

/// An edge between points, `a < b`. Points are numbered by content, so the order below is total
/// and does not depend on the order of the rows.
struct Edge {
  double weight;
  Index a;
  Index b;

  static Edge between(Index p, Index q, double weight) {
    return {weight, std::min(p, q), std::max(p, q)};
  }
  friend bool operator==(const Edge&, const Edge&) = default;
  friend bool operator<(const Edge& x, const Edge& y) {
    return x.weight != y.weight ? x.weight < y.weight : std::tie(x.a, x.b) < std::tie(y.a, y.b);
  }
};

/// How many of `edges`, shortest first, are no longer than `weight`.
inline Index count_up_to(std::span<const Edge> edges, double weight) {
  return std::ranges::upper_bound(edges, weight, {}, &Edge::weight) - edges.begin();
}

} // namespace coppice
