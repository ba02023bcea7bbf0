#include "metric/embedding.hpp"

#include "base/hash.hpp"
#include "base/message.hpp"
#include "metric/distinct_rows.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

namespace coppice {

void normalise_rows(Matrix& rows, std::vector<std::uint8_t>& unplaced, Run& run) {
  run.for_each(rows.rows(), 1024, [&](std::size_t index) {
    const auto row = rows.row(index);
    double largest = 0;
    for (const double value : row) {
      largest = std::max(largest, std::abs(value));
    }
    if (largest == 0) {
      unplaced[index] = 1;
      return;
    }
    double squares = 0;
    for (double& value : row) {
      value /= largest;
      squares += value * value;
    }
    const double shrink = 1 / std::sqrt(squares);
    for (double& value : row) {
      value *= shrink;
    }
  });
}

Matrix on_sphere(const Matrix& degrees, Run& run) {
  if (degrees.columns != 2) {
    throw Refusal("haversine-columns", degrees.columns);
  }
  for (std::size_t row = 0; row < degrees.rows(); ++row) {
    const auto place = degrees.row(row);
    if (std::abs(place[0]) > 90 || std::abs(place[1]) > 360) {
      throw Refusal("not-on-sphere", row + 1, place[0], place[1]);
    }
  }
  constexpr double radians = std::numbers::pi / 180;
  Matrix vectors{std::vector<double>(degrees.rows() * 3), 3};
  run.for_each(degrees.rows(), Run::light, [&](std::size_t row) {
    const double latitude = degrees.row(row)[0];
    double longitude = degrees.row(row)[1];
    // One spelling for each place, so that 180 and -180, or any two longitudes at a pole, are
    // copies.
    longitude += longitude > 180 ? -360 : longitude <= -180 ? 360 : 0;
    const double ring = std::abs(latitude) == 90 ? 0 : std::cos(latitude * radians);
    const auto vector = vectors.row(row);
    vector[0] = ring * std::cos(longitude * radians);
    vector[1] = ring * std::sin(longitude * radians);
    vector[2] = std::sin(latitude * radians);
  });
  return vectors;
}

ItemSets item_sets(Matrix rows, const std::vector<std::uint8_t>& categorical) {
  std::vector<double> first_item(rows.columns + 1, 1);
  first_item[0] = 0;
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    for (std::size_t column = 0; column < rows.columns; ++column) {
      if (categorical[column] != 0) {
        first_item[column + 1] = std::max(first_item[column + 1], rows.row(row)[column] + 1);
      }
    }
  }
  std::partial_sum(first_item.begin(), first_item.end(), first_item.begin());

  // A row has no more items than cells, so the items overwrite the cells that have been read.
  std::vector<double>& items = rows.values;
  std::vector<Index> offsets{0};
  Index count = 0;
  for (std::size_t index = 0, size = rows.rows(); index < size; ++index) {
    const auto row = rows.row(index);
    if (rows.ragged()) {
      std::ranges::sort(row);
      for (const double item : std::span(row.begin(), std::ranges::unique(row).begin())) {
        items[count++] = item;
      }
    }
    for (std::size_t column = 0; column < rows.columns; ++column) {
      const bool is_code = categorical[column] != 0;
      if (!std::isnan(row[column]) && (is_code || row[column] != 0)) {
        items[count++] = first_item[column] + (is_code ? row[column] : 0);
      }
    }
    offsets.push_back(count);
  }
  items.resize(count);
  const auto item_count = items.empty() ? 0 : static_cast<Index>(std::ranges::max(items)) + 1;
  return {{std::move(items), 0, std::move(offsets)}, item_count};
}

namespace {

/// The lower of the two entries, so that tables whose halves differ by rounding are accepted.
double checked_distance(const Matrix& distances, std::size_t a, std::size_t b) {
  const double there = distances.row(a)[b];
  const double back = distances.row(b)[a];
  const double lower = std::min(there, back);
  if (std::isunordered(there, back) || lower < 0 || std::abs(there - back) > 1e-6 * lower + 1e-12) {
    throw Refusal("invalid-distance", a + 1, b + 1, there, back);
  }
  return lower + 0.0;
}

} // namespace

Points distance_table_points(const Matrix& distances, Run& run) {
  const std::size_t size = distances.columns;
  if (distances.rows() != size) {
    throw Refusal("not-square", distances.rows(), size);
  }
  // A row's content is its set of distances; sums of hashes do not depend on the columns' order.
  // The second sum, over the first, tells apart rows with equal sets but different neighbours.
  std::vector<std::uint64_t> own(size);
  Matrix in_place{std::vector<double>(size), 1};
  run.for_each(size, 64, [&](std::size_t a) {
    if (distances.row(a)[a] > 1e-6) {
      throw Refusal("nonzero-diagonal", a + 1, distances.row(a)[a]);
    }
    for (std::size_t b = 0; b < size; ++b) {
      const double distance = a == b ? 0 : checked_distance(distances, a, b);
      own[a] += hash_of({&distance, 1});
    }
    in_place.values[a] = static_cast<double>(hash_of(distances.row(a)) >> 11U);
  });
  Buffer<Keyed> content(size);
  run.for_each(size, 64, [&](std::size_t a) {
    std::uint64_t sum = 0;
    for (std::size_t b = 0; b < size; ++b) {
      const double distance = a == b ? 0 : checked_distance(distances, a, b);
      sum += mix(own[b] ^ hash_of({&distance, 1}));
    }
    content[a] = {sum % unplaced_key, static_cast<Index>(a)};
  });

  Points points = distinct_rows(in_place, std::move(content), run);
  points.coordinates = {std::vector<double>(std::size_t{points.size()} * points.size()),
                        points.size()};
  run.for_each(points.size(), 64, [&](std::size_t a) {
    for (std::size_t b = 0; b < points.size(); ++b) {
      points.coordinates.row(a)[b] =
          a == b ? 0 : checked_distance(distances, points.first_row[a], points.first_row[b]);
    }
  });
  return points;
}

} // namespace coppice
