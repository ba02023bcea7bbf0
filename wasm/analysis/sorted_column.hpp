#pragma once

#include "base/sort.hpp"

#include <cmath>

namespace coppice {

/// A column's values, ascending, without the missing ones.
class SortedColumn {
public:
  /// Each value carries `tag(row)`.
  template <class Tag> SortedColumn(std::span<const double> values, Tag tag, Run& run) {
    items_.reserve(values.size());
    for (Index row = 0; row < values.size(); ++row) {
      if (!std::isnan(values[row])) {
        items_.push_back({ordered_bits(values[row] + 0.0), tag(row)});
      }
    }
    sort_keyed(items_, run);
  }

  Index size() const { return static_cast<Index>(items_.size()); }
  Index tag(Index at) const { return items_[at].index; }
  double value(Index at) const {
    const std::uint64_t key = items_[at].key;
    return std::bit_cast<double>((key >> 63U) != 0 ? key ^ std::uint64_t{1} << 63U : ~key);
  }
  /// Where the values equal to the one at `at` end.
  Index end_of_ties(Index at) const {
    const std::uint64_t key = items_[at].key;
    while (at < size() && items_[at].key == key) {
      ++at;
    }
    return at;
  }

private:
  std::vector<Keyed> items_;
};

} // namespace coppice
