#include "metric/points.hpp"

#include "base/hash.hpp"
#include "base/message.hpp"
#include "metric/distinct_rows.hpp"
#include "metric/embedding.hpp"
#include "metric/item_order.hpp"
#include "metric/measures.hpp"
#include "metric/scaling.hpp"
#include "metric/spatial_order.hpp"

#include <cmath>
#include <numeric>

namespace coppice {
namespace {

/// Marks the rows with too many missing cells. Two rows that each have over half of the columns
/// share at least one, so hamming and gower are always defined.
std::vector<std::uint8_t> incomplete_rows(const Matrix& rows, const PointOptions& options,
                                          Run& run) {
  std::size_t needed = rows.columns;
  if (options.metric == Metric::hamming || options.metric == Metric::gower) {
    const double share = options.min_coverage * static_cast<double>(rows.columns);
    needed = std::max(rows.columns / 2 + 1, static_cast<std::size_t>(std::ceil(share - 1e-9)));
  }
  std::vector<std::uint8_t> unplaced(rows.rows());
  run.for_each(rows.rows(), Run::light, [&](std::size_t row) {
    const auto present =
        std::ranges::count_if(rows.row(row), [](double value) { return !std::isnan(value); });
    unplaced[row] = static_cast<std::size_t>(present) < std::max<std::size_t>(needed, 1) ? 1 : 0;
  });
  return unplaced;
}

Scale scale_for(const PointOptions& options) {
  switch (options.metric) {
  case Metric::mahalanobis:
    return Scale::zscore;
  case Metric::gower:
    return Scale::minmax;
  case Metric::haversine:
  case Metric::hamming:
  case Metric::jaccard:
    return Scale::none;
  default:
    return options.scale;
  }
}

/// Rows are compared by their bits, so each value must have one form.
void unify_zeros_and_nans(std::vector<double>& values, Run& run) {
  run.for_each(values.size(), Run::light * 4, [&](std::size_t i) {
    values[i] = std::isnan(values[i]) ? std::numeric_limits<double>::quiet_NaN() : values[i] + 0.0;
  });
}

Points table_points(Matrix rows, const PointOptions& options, Run& run) {
  std::vector<std::uint8_t> categorical = options.categorical;
  categorical.resize(rows.columns);
  Index item_count = 0;
  if (options.metric == Metric::jaccard) {
    ItemSets sets = item_sets(std::move(rows), categorical);
    rows = std::move(sets.items);
    item_count = sets.item_count;
  }
  std::vector<std::uint8_t> unplaced = incomplete_rows(rows, options, run);
  if (const Scale scale = scale_for(options); scale != Scale::none) {
    run.for_each(rows.columns, 1, [&](std::size_t column) {
      if (options.metric != Metric::gower || categorical[column] == 0) {
        scale_column(rows, column, scale, unplaced);
      }
    });
  }
  if (options.metric == Metric::cosine) {
    normalise_rows(rows, unplaced, run);
  } else if (options.metric == Metric::haversine) {
    rows = on_sphere(rows, run);
  }
  const double unit = options.metric < Metric::mahalanobis ? bring_into_range(rows.values) : 1;
  unify_zeros_and_nans(rows.values, run);

  Points points = distinct_rows(rows, row_keys(rows, unplaced, run), run);
  points.unit = unit;
  points.categorical = std::move(categorical);
  points.item_count = item_count;
  if (options.metric == Metric::jaccard) {
    points.renumber(order_by_items(rows, points, run), run);
  }
  points.coordinates = rows.select(points.first_row, run);
  return points;
}

} // namespace

Points make_points(Matrix rows, const PointOptions& options, Run& run) {
  run.stage("Preparing rows");
  run.part(0, 0);
  if (rows.rows() > row_capacity) {
    throw std::length_error("too many rows");
  }
  if (rows.ragged() && options.metric != Metric::jaccard) {
    throw Refusal("baskets-metric");
  }
  Points points = options.metric == Metric::precomputed
                      ? distance_table_points(rows, run)
                      : table_points(std::move(rows), options, run);
  points.metric = options.metric;
  if (points.size() == 0) {
    throw Refusal("no-usable-rows", points.row_count());
  }
  if (options.metric == Metric::mahalanobis) {
    whiten(points, run);
  }
  if (points.has_columns()) {
    order_in_space(points, run);
  }
  run.part(0, 1);
  return points;
}

void Points::renumber(std::span<const Index> origins, Run& run) {
  const Buffer<Index> spare(size());
  run.for_each(size(), Run::light, [&](Index point) { spare[origins[point]] = point; });
  run.for_each(row_count(), Run::light,
               [of_row = point_of_row.data(), new_of_old = spare.data()](Index row) {
                 of_row[row] = of_row[row] == no_index ? no_index : new_of_old[of_row[row]];
               });
  for (std::vector<Index>* values : {&first_row, &multiplicity}) {
    run.for_each(size(), Run::light,
                 [&](Index point) { spare[point] = (*values)[origins[point]]; });
    std::ranges::copy(spare, values->begin());
  }
}

Index Points::placed_row_count() const {
  return std::accumulate(multiplicity.begin(), multiplicity.end(), Index{0});
}

double Points::distance(Index a, Index b) const {
  return with_measure(*this, [&](const auto& measure) {
    return measure.distance(measure.key(coordinates.row(a), coordinates.row(b)));
  });
}

Points Points::subset(std::span<const Index> chosen) const {
  Run run;
  Points part{metric, {{}, chosen.size()}, unit, categorical, item_count, {}, {}, {}};
  if (metric != Metric::precomputed) {
    part.coordinates = coordinates.select(chosen, run);
  }
  for (const Index point : chosen) {
    if (metric == Metric::precomputed) {
      for (const Index other : chosen) {
        part.coordinates.values.push_back(coordinates.row(point)[other]);
      }
    }
    part.first_row.push_back(part.size());
    part.multiplicity.push_back(multiplicity[point]);
  }
  part.point_of_row = part.first_row;
  return part;
}

std::vector<Index> sample_indexes(std::uint64_t size, std::size_t count) {
  const std::uint64_t runs = std::min<std::uint64_t>(count, size);
  std::vector<Index> sample(runs);
  for (std::uint64_t i = 0; i < runs; ++i) {
    const std::uint64_t begin = i * size / runs;
    sample[i] = static_cast<Index>(begin + mix(i) % ((i + 1) * size / runs - begin));
  }
  return sample;
}

} // namespace coppice
