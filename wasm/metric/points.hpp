#pragma once

#include "base/matrix.hpp"
#include "base/run.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace coppice {

enum class Metric : std::uint8_t {
  euclidean,
  manhattan,
  chebyshev,
  mahalanobis,
  cosine,
  haversine,
  hamming,
  jaccard,
  gower,
  precomputed,
};

/// More rows than this are refused. The limit that users meet, which is lower, is in TypeScript.
inline constexpr Index row_capacity = Index{1} << 27U;

enum class Scale : std::uint8_t { none, zscore, minmax, robust };

struct PointOptions {
  Metric metric = Metric::euclidean;
  Scale scale = Scale::none;
  /// Nonzero for each column of category codes (whole numbers from 0). Empty means none.
  std::vector<std::uint8_t> categorical = {};
  /// Under hamming and gower a row needs over half of the columns, and at least this share.
  double min_coverage = 0.5;
};

/// The distinct rows of a table that can be placed, numbered by their content. Every algorithm
/// works on these, so settling ties by index makes a result independent of the order of the rows.
struct Points {
  Metric metric = Metric::euclidean;

  /// One row a point. What a row holds depends on the metric:
  ///   euclidean, manhattan, chebyshev   the scaled columns, divided by `unit`
  ///   mahalanobis                       whitened coordinates
  ///   cosine, haversine                 unit vectors (three columns on the sphere)
  ///   hamming                           the given values, NaN where missing
  ///   gower                             category codes, and numbers scaled to 0..1; NaN if missing
  ///   jaccard                           ragged: ascending item numbers, below `item_count`
  ///   precomputed                       distances to every point
  Matrix coordinates;
  /// A power of two, 1 unless the data is so large or small that its squares would leave the range.
  double unit = 1;
  std::vector<std::uint8_t> categorical;
  Index item_count = 0;

  /// Each input row's point, or no_index for a row that cannot be placed.
  std::vector<Index> point_of_row;
  /// Each point's first row, and how many rows it stands for.
  std::vector<Index> first_row;
  std::vector<Index> multiplicity;

  Index size() const { return static_cast<Index>(first_row.size()); }
  Index row_count() const { return static_cast<Index>(point_of_row.size()); }
  Index placed_row_count() const;

  /// Whether `coordinates` are positions in a space, so that their means make sense.
  bool has_positions() const { return metric < Metric::hamming; }
  /// Whether the distance grows with the difference in each column of `coordinates`. Such points
  /// are numbered in the order of a k-d tree, so near numbers are mostly near points.
  bool has_columns() const { return metric != Metric::jaccard && metric != Metric::precomputed; }

  /// The distance as reported: km on the sphere, 1 - cos under cosine. For one-off use; searches
  /// and other hot loops take the inlined measure from `with_measure` in "metric/measures.hpp".
  double distance(Index a, Index b) const;

  /// Brings the three row maps into a new order: `origins` holds each point's old number.
  void renumber(std::span<const Index> origins, Run& run);

  /// The given points (ascending) as a table of their own, with one row each and their
  /// multiplicity.
  Points subset(std::span<const Index> chosen) const;
};

/// NaN in `rows` is a missing value; ragged rows are baskets of item numbers. Under haversine the
/// columns are latitude and longitude in degrees. Throws a Refusal if no row can be placed.
Points make_points(Matrix rows, const PointOptions& options, Run& run);

/// One index from each of `count` equal runs of those below `size`, or all of them if fewer.
std::vector<Index> sample_indexes(std::uint64_t size, std::size_t count);

/// About `count` distinct points, ascending: the same ones whatever the order of the rows.
inline std::vector<Index> sample_points(const Points& points, std::size_t count) {
  return sample_indexes(points.size(), count);
}

/// Spreads one value a point over the rows; rows that cannot be placed get `unplaced`.
template <class T>
std::vector<T> by_row(const Points& points, const std::vector<T>& by_point, Run& run,
                      T unplaced = {}) {
  std::vector<T> values(points.row_count());
  run.for_each(values.size(), Run::light, [&](std::size_t row) {
    const Index point = points.point_of_row[row];
    values[row] = point == no_index ? unplaced : by_point[point];
  });
  return values;
}

} // namespace coppice
