#include "analysis/silhouette.hpp"

#include <cmath>
#include <numeric>

namespace coppice {
namespace {

/// The silhouette of a point of group `own`, whose distance to member i is `distance_to(i)`.
template <class Distance>
double silhouette_of(const Grouping& groups, std::size_t own, Distance distance_to) {
  if (groups.sizes[own] <= 1) {
    return 0;
  }
  double within = 0;
  double nearest = infinity;
  for (std::size_t group = 0; group < groups.count(); ++group) {
    double sum = 0;
    for (Index i = groups.starts[group]; i < groups.starts[group + 1]; ++i) {
      sum += groups.members[i].weight * distance_to(i);
    }
    if (group == own) {
      within = sum / (groups.sizes[group] - 1);
    } else {
      nearest = std::min(nearest, sum / groups.sizes[group]);
    }
  }
  if (within == nearest) {
    return 0;
  }
  return within < nearest ? 1 - within / nearest : nearest / within - 1;
}

/// About `count` members in all, but enough of each group to tell its mean distance.
Grouping thin_out(const Grouping& groups, std::size_t count) {
  constexpr std::size_t least = 16;
  const double share = static_cast<double>(count) / groups.row_count();
  Grouping thin;
  for (std::size_t group = 0; group < groups.count(); ++group) {
    thin.add(draw(groups.of(group),
                  std::max(least, static_cast<std::size_t>(share * groups.sizes[group]))));
  }
  return thin;
}

} // namespace

Score silhouette(const Points& points, std::span<const Label> labels, Run& run) {
  run.stage("Scoring the clusters");
  const Grouping groups = group_by_label(labels, points.point_of_row, {}, run);
  if (groups.count() < 2) {
    return {};
  }
  const std::size_t affordable = affordable_points(points);
  const bool is_exact = groups.members.size() <= affordable;
  const Grouping others = is_exact ? groups : thin_out(groups, affordable);

  // These are named by their place in `groups.members`, which tells their group.
  std::vector<Member> scored = groups.members;
  for (Index i = 0; i < scored.size(); ++i) {
    scored[i].point = i;
  }
  if (!is_exact) {
    scored = draw(scored, std::clamp<std::size_t>(affordable * affordable / others.members.size(),
                                                  200, 2000));
  }
  const Ruler ruler(points);
  std::vector<double> parts(scored.size());
  run.for_chunks(scored.size(), 16, [&](std::size_t begin, std::size_t end, unsigned) {
    std::vector<double> distances;
    for (std::size_t i = begin; i < end; ++i) {
      const auto [place, weight] = scored[i];

      ruler.from(groups.members[place].point, others.members, distances);
      parts[i] = weight * silhouette_of(others, groups.group_at(place),
                                        [&](Index j) { return distances[j]; });
    }
  });
  return {std::accumulate(parts.begin(), parts.end(), 0.0) / groups.row_count(),
          is_exact ? 0 : static_cast<Index>(scored.size())};
}

SilhouetteSample::SilhouetteSample(const Points& points, std::size_t most_points, Run& run)
    : points_(sample_points(points, most_points)), distances_(points_.size() * points_.size()) {
  const std::size_t count = points_.size();
  std::vector<Member> members;
  for (const Index point : points_) {
    weights_.push_back(points.multiplicity[point]);
    members.push_back({point, 0});
  }
  const Ruler ruler(points);
  run.for_each(count, 16, [&](std::size_t i) {
    std::vector<double> row;
    ruler.from(points_[i], std::span(members).first(i), row);
    for (std::size_t j = 0; j < i; ++j) {
      distances_[i * count + j] = distances_[j * count + i] = row[j];
    }
  });
}

std::optional<double> SilhouetteSample::score(std::span<const Label> labels) const {
  std::vector<Index> places(points_.size());
  std::iota(places.begin(), places.end(), Index{0});
  Run run;
  const Grouping groups = group_by_label(labels, places, weights_, run);
  if (groups.count() < 2) {
    return std::nullopt;
  }
  double sum = 0;
  for (std::size_t group = 0; group < groups.count(); ++group) {
    for (const auto [place, weight] : groups.of(group)) {
      const double* row = &distances_[place * points_.size()];
      sum += weight *
             silhouette_of(groups, group, [&](Index i) { return row[groups.members[i].point]; });
    }
  }
  return sum / groups.row_count();
}

} // namespace coppice
