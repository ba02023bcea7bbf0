#pragma once

#include "analysis/cluster_range.hpp"

#include <cstdint>

namespace coppice {

/// What each row holds: one category of a column, or the items of a basket.
struct ItemRows {
  /// Below `item_count`; -1 for a missing category.
  std::vector<std::int32_t> codes;
  /// For baskets, where each row's codes start, and their end. No item is twice in one basket.
  std::vector<Index> offsets;
  Index item_count;

  std::span<const std::int32_t> of(Index row) const {
    if (offsets.empty()) {
      return std::span(codes).subspan(row, codes[row] < 0 ? 0 : 1);
    }
    return std::span(codes).subspan(offsets[row], offsets[row + 1] - offsets[row]);
  }
};

/// How often one cluster has an item, against all other rows. Rows that hold nothing do not count.
struct ItemContrast {
  double place, item;
  double count, other_count;
  /// `other_share` is NaN if no other row holds anything.
  double share, other_share;
  /// See `strength_of`.
  double strength;
  /// The cluster's commonest item, the first among equals, and its share.
  double commonest, commonest_share;
};

/// The part of a difference in shares that counts when a cluster lacks an item. What rows have
/// says more about them than what they lack.
inline constexpr double weight_of_lacking = 0.6;

/// For each cluster in turn, up to `most` items, those that set it furthest apart first.
/// O(codes + items + clusters).
std::vector<ItemContrast> profile_items(const ItemRows& rows, std::span<const Label> labels,
                                        ClusterRange range, Index most);

struct Crosstab {
  /// The categories that get a column: all in their order, or else those that make up most of
  /// the clusters, each cluster counting alike.
  std::vector<Index> categories;
  /// A row for all rows, then one for each cluster. After the columns of `categories` come one for
  /// the other categories and one for missing values.
  std::vector<Index> counts;
  /// The adjusted Rand index of all clusters and the categories, over the rows that have a value.
  double agreement = 0;
};

/// `rows` is a column of categories.
Crosstab cross_tabulate(const ItemRows& rows, std::span<const Label> labels, ClusterRange range,
                        Index most_categories);

} // namespace coppice
