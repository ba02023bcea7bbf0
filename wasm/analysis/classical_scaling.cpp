// Classical scaling (Torgerson, 1952) of a few landmarks, with the other points placed by their
// distances to those (de Silva and Tenenbaum, 2004). Hamming, Jaccard and Gower distances are taken
// as squared lengths: it is their square roots that fit in a Euclidean space (Gower and Legendre,
// 1986).
#include "analysis/projection.hpp"
#include "base/symmetric_eigen.hpp"

#include <cmath>

namespace coppice {
namespace {

/// As many as keep the work near that of reading 200 million cells.
std::size_t landmark_count(const Points& points) {
  constexpr std::size_t cells = 200'000'000;
  const std::size_t read =
      points.metric == Metric::precomputed ? points.size() : points.coordinates.values.size();
  return std::clamp<std::size_t>(cells / (read + 1), 24, 200);
}

} // namespace

Projection classical_scaling(const Points& points, Run& run) {
  run.stage("Placing rows");
  const std::vector<Index> landmarks = sample_points(points, landmark_count(points));
  const std::size_t count = landmarks.size();
  const bool given = points.metric == Metric::precomputed;
  double unit = given ? std::numeric_limits<double>::min() : 1;
  for (Index point = 0; given && point < points.size(); ++point) {
    unit = std::max(unit, points.distance(landmarks[0], point));
  }
  const auto squared_length = [&](Index point, std::size_t landmark) {
    const double distance = points.distance(landmarks[landmark], point) / unit;
    return given ? distance * distance : distance;
  };

  Matrix products{std::vector<double>(count * count), count};
  std::vector<double> means(count);
  double grand_mean = 0;
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j) {
      products.row(i)[j] = squared_length(landmarks[i], j);
      means[i] += products.row(i)[j] / static_cast<double>(count);
    }
    grand_mean += means[i] / static_cast<double>(count);
  }
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j) {
      products.row(i)[j] = (means[i] + means[j] - grand_mean - products.row(i)[j]) / 2;
    }
  }
  const EigenPairs pairs = symmetric_eigen(products);
  double total = 0;
  for (const double value : pairs.values) {
    total += std::max(value, 0.0);
  }

  Projection projection{{std::vector<double>(points.size()), std::vector<double>(points.size())}};
  projection.landmarks = count < points.size() ? static_cast<Index>(count) : 0;
  std::vector<double> factors;
  for (std::size_t side = 0; side < std::min<std::size_t>(count, 2); ++side) {
    if (pairs.values[side] > 1e-12 * total) {
      projection.shares[side] = pairs.values[side] / total;
      factors.push_back(unit / (2 * std::sqrt(pairs.values[side])));
    }
  }
  run.for_each(points.size(), 256, [&](std::size_t point) {
    for (std::size_t i = 0; i < count; ++i) {
      const double nearness = means[i] - squared_length(static_cast<Index>(point), i);
      for (std::size_t side = 0; side < factors.size(); ++side) {
        projection.plane[side][point] += nearness * pairs.vectors.row(side)[i] * factors[side];
      }
    }
  });
  return projection;
}

} // namespace coppice
