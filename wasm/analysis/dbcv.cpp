#include "analysis/dbcv.hpp"

#include <cmath>

namespace coppice {
namespace {

/// The paper's exponent. Sets and tables of distances have no dimension, and are taken as a plane.
unsigned dimension_of(const Points& points) {
  const bool is_plane = points.metric == Metric::haversine || points.metric == Metric::jaccard ||
                        points.metric == Metric::precomputed;
  return is_plane ? 2 : static_cast<unsigned>(points.coordinates.columns);
}

double power(double base, unsigned exponent) {
  double result = 1;
  // Stopping short of subnormal numbers, which are slow, changes no sum that has a 1 in it.
  for (; exponent > 0 && base > 1e-100; exponent /= 2, base *= base) {
    result *= exponent % 2 == 1 ? base : 1;
  }
  return exponent == 0 ? result : 0;
}

/// The all-points core distance: a power mean of the distances to the rest of the cluster. They are
/// taken relative to the nearest, so that no power overflows.
double core_distance(std::span<const Member> cluster, std::span<const double> distances,
                     unsigned dimension) {
  double nearest = infinity;
  for (const double distance : distances) {
    nearest = distance > 0 ? std::min(nearest, distance) : nearest;
  }
  double sum = 0;
  double rows = 0;
  for (std::size_t i = 0; i < cluster.size(); ++i) {
    if (distances[i] > 0) {
      sum += cluster[i].weight * power(nearest / distances[i], dimension);
      rows += cluster[i].weight;
    }
  }
  return rows == 0 ? 0 : nearest * std::pow(sum / rows, -1.0 / dimension);
}

/// The nodes of a cluster's tree that are not leaves, with their core distances for weights, and
/// the longest edge between two of them. A tree with no such node or edge counts whole.
struct Interior {
  std::vector<Member> nodes;
  double sparseness = 0;
};

/// Prim's algorithm, as core distances hold within one cluster only. `nodes` have theirs for
/// weights.
Interior interior_of(const Ruler& ruler, std::vector<Member> nodes) {
  struct Way {
    std::pair<double, double> length = {infinity, infinity};
    std::size_t from = 0;
  };
  std::vector<Way> ways(nodes.size());
  std::vector<Index> degree(nodes.size());
  std::vector<double> distances;
  for (std::size_t last = 0; last + 1 < nodes.size(); ++last) {
    const std::size_t next = last + 1;
    ruler.from(nodes[last].point, std::span(nodes).subspan(next), distances);
    std::size_t best = next;
    for (std::size_t i = next; i < nodes.size(); ++i) {
      const auto [denser, sparser] = std::minmax(nodes[last].weight, nodes[i].weight);
      const std::pair length{std::max(distances[i - next], sparser), denser};
      if (length < ways[i].length) {
        ways[i] = {length, last};
      }
      best = ways[i].length < ways[best].length ? i : best;
    }
    std::swap(nodes[next], nodes[best]);
    std::swap(ways[next], ways[best]);
    ++degree[next];
    ++degree[ways[next].from];
  }

  Interior interior;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (degree[i] > 1 || nodes.size() <= 2) {
      interior.nodes.push_back(nodes[i]);
    }
  }
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    if (nodes.size() == 2 || interior.nodes.size() == 1 ||
        (degree[i] > 1 && degree[ways[i].from] > 1)) {
      interior.sparseness = std::max(interior.sparseness, ways[i].length.first);
    }
  }
  return interior;
}

/// Clusters drawn by size, each with its share of `count` points and enough for a tree.
Grouping thin_out(const Grouping& groups, std::size_t count) {
  constexpr std::size_t least = 8;
  const double rows = groups.row_count();
  std::vector<Member> by_size(groups.count());
  for (Index group = 0; group < by_size.size(); ++group) {
    by_size[group] = {group, groups.sizes[group]};
  }
  Grouping thin;
  for (const auto [group, weight] : draw(by_size, count / least)) {
    const double share = groups.sizes[group] / rows * static_cast<double>(count);
    thin.add(draw(groups.of(group), std::max(least, static_cast<std::size_t>(share))));
    thin.sizes.back() = weight;
  }
  return thin;
}

} // namespace

Score dbcv(const Points& points, std::span<const Label> labels, Run& run) {
  run.stage("Scoring density");
  const Grouping all = group_by_label(labels, points.point_of_row, {}, run);
  Grouping groups;
  for (std::size_t group = 0; group < all.count(); ++group) {
    if (all.sizes[group] > 1) {
      groups.add(all.of(group));
    }
  }
  // Each pair is visited more often than for the silhouette.
  const std::size_t affordable = std::max<std::size_t>(affordable_points(points) * 2 / 3, 1000);
  const bool is_exact = groups.members.size() <= affordable;
  if (!is_exact) {
    groups = thin_out(groups, affordable);
  }
  if (groups.count() < 2) {
    return {};
  }

  const Ruler ruler(points);
  Grouping cores = groups;
  run.for_each(groups.members.size(), 16, [&](std::size_t i) {
    const std::span<const Member> cluster = groups.of(groups.group_at(i));
    std::vector<double> distances;
    ruler.from(groups.members[i].point, cluster, distances);
    cores.members[i].weight = core_distance(cluster, distances, dimension_of(points));
  });

  std::vector<Interior> interiors(groups.count());
  run.for_each(groups.count(), 1, [&](std::size_t group) {
    interiors[group] = interior_of(ruler, {cores.of(group).begin(), cores.of(group).end()});
  });
  Grouping inner;
  for (const Interior& interior : interiors) {
    inner.add(interior.nodes);
  }

  std::vector<double> ways_out(inner.members.size(), infinity);
  run.for_each(inner.members.size(), 16, [&](std::size_t i) {
    const std::size_t own = inner.group_at(i);
    const std::span<const Member> nodes = inner.members;
    std::vector<double> distances;
    for (const auto others :
         {nodes.first(inner.starts[own]), nodes.subspan(inner.starts[own + 1])}) {
      ruler.from(nodes[i].point, others, distances);
      for (std::size_t j = 0; j < others.size(); ++j) {
        ways_out[i] =
            std::min(ways_out[i], std::max({distances[j], nodes[i].weight, others[j].weight}));
      }
    }
  });

  double sum = 0;
  for (std::size_t group = 0; group < groups.count(); ++group) {
    const double separation = *std::min_element(ways_out.begin() + inner.starts[group],
                                                ways_out.begin() + inner.starts[group + 1]);
    if (const double sparseness = interiors[group].sparseness; separation != sparseness) {
      sum += groups.sizes[group] * ((separation - sparseness) / std::max(separation, sparseness));
    }
  }
  return {sum / points.placed_row_count(),
          is_exact ? 0 : static_cast<Index>(groups.members.size())};
}

} // namespace coppice
