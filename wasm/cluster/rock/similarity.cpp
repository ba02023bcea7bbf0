#include "cluster/rock/similarity.hpp"

#include "metric/measures.hpp"

namespace coppice::rock {
namespace {

double agreement(Row a, Row b) {
  unsigned equal = 0;
  unsigned shared = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    equal += static_cast<unsigned>(a[i] == b[i]);
    shared += static_cast<unsigned>(!std::isunordered(a[i], b[i]));
  }
  return static_cast<double>(equal) / shared;
}

} // namespace

Similarity::Similarity(const Points& points, Sample sample, Run& run)
    : points_(&points), sample_(std::move(sample)) {
  run.stage("Comparing rows");
  if (points.metric == Metric::jaccard) {
    const auto is_long = [](Index begin, Index end) { return end - begin > short_set; };
    const std::vector<Index>& offsets = points.coordinates.offsets;
    has_short_sets_ = std::ranges::adjacent_find(offsets, is_long) == offsets.end();
    if (!has_short_sets_) {
      long_sets_ = std::make_shared<ItemBits>(pack_items(points.coordinates, points.item_count));
    }
  } else if (points.metric != Metric::hamming && points.metric != Metric::gower) {
    const double longest = longest_distance(run);
    full_distance_ = longest > 0 ? longest : 1;
  }
  obeys_triangle_ = !has_short_sets_ && points.metric != Metric::cosine &&
                    points.metric != Metric::precomputed &&
                    std::ranges::none_of(points.coordinates.values,
                                         [](double value) { return std::isnan(value); });
  keep_if_small(run);
}

Similarity Similarity::reduced_to(std::size_t rows, Run& run) const {
  Similarity reduced = *this;
  if (rows < sample_.size()) {
    reduced.sample_ = sample_rows(*points_, rows);
    reduced.keep_if_small(run);
  }
  return reduced;
}

double Similarity::threshold(double theta) const {
  constexpr double rounding = 1e-12;
  const bool is_ratio = points_->metric == Metric::jaccard || points_->metric == Metric::hamming;
  return is_ratio ? theta : theta - rounding;
}

void Similarity::of_point(Index point, std::span<const Index> others, std::span<double> out) const {
  const Matrix& rows = points_->coordinates;
  if (long_sets_) {
    std::ranges::transform(others, out.begin(), [&](Index other) {
      const std::vector<Index>& sizes = long_sets_->sizes;
      return other == point ? 1
                            : jaccard(long_sets_->common(point, other), sizes[point], sizes[other]);
    });
  } else if (points_->metric == Metric::hamming) {
    std::ranges::transform(others, out.begin(), [&](Index other) {
      return agreement(rows.row(point), rows.row(other));
    });
  } else {
    distances(point, others, out);
    for (double& value : out.first(others.size())) {
      value = std::max(1 - value / full_distance_, 0.0);
    }
  }
}

std::vector<Index> Similarity::within_reach(std::span<const Index> near,
                                            std::span<const Index> others, double threshold) const {
  constexpr double rounding = 1e-6;
  std::vector<double> alike(std::max(near.size(), others.size()));
  double least = 0;
  if (obeys_triangle_) {
    const Index pivot = near[near.size() / 2];
    of_point(pivot, near, alike);
    least = threshold - (1 - std::ranges::min(std::span(alike).first(near.size()))) - rounding;
    of_point(pivot, others, alike);
  }
  std::vector<Index> places;
  for (Index place = 0; place < others.size(); ++place) {
    if (alike[place] >= least) {
      places.push_back(place);
    }
  }
  return places;
}

void Similarity::distances(Index point, std::span<const Index> others,
                           std::span<double> out) const {
  const Matrix& rows = points_->coordinates;
  const Row row = rows.row(point);
  with_measure(*points_, [&](const auto& measure) {
    for (std::size_t i = 0; i < others.size(); ++i) {
      out[i] = measure.distance(measure.key(row, rows.row(others[i])));
    }
  });
}

double Similarity::longest_distance(Run& run) const {
  const std::vector<Index> distinct = sample_.distinct_points();
  std::vector<double> longest(distinct.size());
  run.for_each(distinct.size(), 32, [&](std::size_t i) {
    std::vector<double> lengths(i + 1);
    distances(distinct[i], std::span(distinct).first(i + 1), lengths);
    longest[i] = std::ranges::max(lengths);
  });
  return std::ranges::max(longest);
}

void Similarity::keep_if_small(Run& run) {
  const std::size_t size = sample_.size();
  if (has_short_sets_ || size > largest_table) {
    return;
  }
  table_ = {std::vector<double>(size * size), size};
  run.for_each(size, 32, [&](std::size_t a) {
    of_point(sample_.points[a], std::span(sample_.points).first(a + 1), table_.row(a).first(a + 1));
    for (std::size_t b = 0; b < a; ++b) {
      table_.values[b * size + a] = table_.values[a * size + b];
    }
  });
}

} // namespace coppice::rock
