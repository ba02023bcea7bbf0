#pragma once

// What the scores that look at pairs of points share.

#include "metric/item_bits.hpp"
#include "metric/points.hpp"

#include <numeric>
#include <optional>

namespace coppice {

struct Score {
  /// Empty where the score is not defined, as with fewer than two clusters.
  std::optional<double> value;
  /// How many points it was estimated from; 0 if it is exact.
  Index sampled = 0;
};

/// A point, and the number of rows that it stands for.
struct Member {
  Index point;
  double weight;
};

/// Points gathered by cluster, ascending within each.
struct Grouping {
  std::vector<Member> members;
  /// Group g has the members from `starts[g]` up to `starts[g + 1]`.
  std::vector<Index> starts = {0};
  /// The rows in each.
  std::vector<double> sizes;

  std::size_t count() const { return sizes.size(); }
  std::span<const Member> of(std::size_t group) const {
    return std::span(members).subspan(starts[group], starts[group + 1] - starts[group]);
  }
  /// The group of `members[place]`.
  std::size_t group_at(std::size_t place) const {
    return std::ranges::upper_bound(starts, place) - starts.begin() - 1;
  }
  double row_count() const { return std::accumulate(sizes.begin(), sizes.end(), 0.0); }
  void add(std::span<const Member> group);
};

/// Item i is `weights[i]` rows (or one) at `points[i]`. Those labelled 0 or at no point are left
/// out.
Grouping group_by_label(std::span<const Label> labels, std::span<const Index> points,
                        std::span<const Index> weights, Run& run);

/// All of `members` if there are at most `count`; else that many draws, spread evenly over their
/// rows, which share the whole weight. The order is kept, and `point` may be any number.
std::vector<Member> draw(std::span<const Member> members, std::size_t count);

/// Measures from one point to many.
class Ruler {
public:
  explicit Ruler(const Points& points);

  /// The distances from `point` to each of `members`, divided by the points' `unit`.
  void from(Index point, std::span<const Member> members, std::vector<double>& distances) const;

private:
  const Points* points_;
  /// Under jaccard, where counting bits is many times as fast as merging lists.
  std::optional<ItemBits> sets_;
};

/// The most points whose pairs can all be measured in a few tenths of a second; at least 1,000.
std::size_t affordable_points(const Points& points);

} // namespace coppice
