#pragma once

#include "cluster/rock/marks.hpp"
#include "metric/points.hpp"

namespace coppice::rock {

/// Finds an item set's neighbours among fixed candidates without comparing pairs. Each item has a
/// column that marks the candidates which hold it; the sum of a set's columns is its overlap with
/// every candidate.
///
/// No set in `points` may have more than 254 items.
class ItemCounter {
public:
  ItemCounter(const Points& points, std::span<const Index> candidates, double theta);

  /// Sets bit i of `found`, which starts empty, if candidate i is at least theta alike to `point`.
  void find(Index point, std::span<Word> found) const;

private:
  void index_items(Index item_count, std::span<const Index> candidates);
  void list_needs(std::span<const Index> candidates, double theta);

  const Matrix* sets_;
  /// The number of candidates, rounded up to whole words.
  std::size_t padded_;
  /// Each frequent item's number in `marks_`; no_index for the others.
  std::vector<Index> column_of_;
  Marks marks_;
  /// The same with whole tiles for candidates: those in which any holds the item.
  Marks tile_marks_;
  /// The other items have lists of the candidates that hold them.
  std::vector<Index> holder_offsets_, holders_;
  /// By a set's size: the overlap that it needs with each candidate, then the least in each tile.
  std::vector<std::vector<std::uint8_t>> needs_;
};

} // namespace coppice::rock
