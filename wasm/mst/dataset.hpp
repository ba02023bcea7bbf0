#pragma once

#include "metric/points.hpp"
#include "mst/spanning_tree.hpp"
#include "spatial/neighbours.hpp"

#include <memory>

namespace coppice {

/// Points with the costly things that algorithms share, each built when first asked for.
class Dataset {
public:
  explicit Dataset(Points points);
  Dataset(const Dataset&) = delete;
  Dataset& operator=(const Dataset&) = delete;
  ~Dataset();

  const Points& points() const { return points_; }

  /// The exact minimum spanning tree. With `min_samples` above 1 it is under mutual reachability:
  /// a core distance is the radius that holds that many rows, copies and the point itself counted
  /// (or all rows, if there are fewer). The last few trees are kept.
  std::shared_ptr<const SpanningTree> tree(Run& run, Index min_samples = 1);

  /// The exact nearest distinct points; `k` is lowered to size() - 1.
  Neighbours neighbours(Run& run, Index k);

  /// See `find_within`.
  void within(Run& run, std::span<const double> radii, const Found& found);

private:
  struct KeptTree {
    Index min_samples;
    std::shared_ptr<const SpanningTree> tree;
  };

  const Search& search(Run& run);

  Points points_;
  std::unique_ptr<Search> search_;
  /// The one used last is last.
  std::vector<KeptTree> trees_;
};

} // namespace coppice
