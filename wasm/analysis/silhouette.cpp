#include "analysis/silhouette.hpp"

#include "base/sort.hpp"
#include "metric/measures.hpp"

namespace coppice {
namespace {

/// Points gathered by cluster, without those labelled 0.
struct Groups {
  std::vector<Index> members;
  std::vector<double> weights;
  /// Where each group ends in `members`, and its total weight.
  std::vector<Index> ends;
  std::vector<double> totals;
};

Groups group_by_label(std::span<const Label> labels, std::span<const Index> weights) {
  std::vector<Keyed> order;
  for (Index i = 0; i < labels.size(); ++i) {
    if (labels[i] > 0) {
      order.push_back({static_cast<std::uint64_t>(labels[i]), i});
    }
  }
  Run run;
  sort_keyed(order, run);
  Groups groups;
  for (Index i = 0; i < order.size(); ++i) {
    if (i == 0 || order[i].key != order[i - 1].key) {
      groups.ends.push_back(i);
      groups.totals.push_back(0);
    }
    groups.members.push_back(order[i].index);
    groups.weights.push_back(weights[order[i].index]);
    ++groups.ends.back();
    groups.totals.back() += groups.weights.back();
  }
  return groups;
}

/// The silhouette of a point of group `own`, whose distance to member m is `distance_to(m)`.
template <class Distance>
double silhouette_of(const Groups& groups, std::size_t own, Distance distance_to) {
  if (groups.totals[own] <= 1) {
    return 0;
  }
  double within = 0;
  double nearest = infinity;
  for (std::size_t group = 0, i = 0; group < groups.ends.size(); ++group) {
    double sum = 0;
    for (; i < groups.ends[group]; ++i) {
      sum += groups.weights[i] * distance_to(groups.members[i]);
    }
    if (group == own) {
      within = sum / (groups.totals[group] - 1);
    } else {
      nearest = std::min(nearest, sum / groups.totals[group]);
    }
  }
  return within == nearest ? 0 : (nearest - within) / std::max(within, nearest);
}

} // namespace

SilhouetteSample::SilhouetteSample(const Points& points, std::size_t most_points, Run& run)
    : points_(sample_points(points, most_points)), distances_(points_.size() * points_.size()) {
  const std::size_t count = points_.size();
  for (const Index point : points_) {
    weights_.push_back(points.multiplicity[point]);
  }
  run.for_each(count, 16, [&](std::size_t i) {
    for (std::size_t j = 0; j < i; ++j) {
      distances_[i * count + j] = distances_[j * count + i] =
          points.distance(points_[i], points_[j]) / points.unit;
    }
  });
}

std::optional<double> SilhouetteSample::score(std::span<const Label> labels) const {
  const Groups groups = group_by_label(labels, weights_);
  if (groups.ends.size() < 2) {
    return std::nullopt;
  }
  double sum = 0;
  double total = 0;
  for (std::size_t group = 0, i = 0; group < groups.ends.size(); ++group) {
    for (; i < groups.ends[group]; ++i) {
      const double* row = &distances_[groups.members[i] * points_.size()];
      sum += groups.weights[i] * silhouette_of(groups, group, [row](Index m) { return row[m]; });
    }
    total += groups.totals[group];
  }
  return sum / total;
}

} // namespace coppice
