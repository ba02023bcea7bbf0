#pragma once

#include "mst/forest.hpp"

namespace coppice {

/// Searches for the exits that are on no shortlist. A point searches only if its floor is low
/// enough to beat its component's best exit, and each search raises that floor.
class Scouts {
public:
  /// `floors` and `cores` are those of Blocks.
  Scouts(const Search& search, const Forest& forest, Buffer<double> floors,
         std::span<const double> cores);

  /// Leaves each component but the resting one with its best exit.
  void complete(Exits& exits, Run& run);

private:
  class Scout;

  void search_under(Index node, Exits& exits);
  void search_from(Index leaf, Exits& exits);

  const Search* search_;
  const Forest* forest_;
  Buffer<double> floors_;
  std::span<const double> cores_;
  /// For a leaf that lies in one component, a floor for all of its points.
  std::vector<double> leaf_floors_;
  /// For each component, the greatest key worth finding when the round began.
  std::vector<double> limits_;
};

} // namespace coppice
