#include "cluster/hybrid/spheres.hpp"

#include <cmath>

namespace coppice::hybrid {
namespace {

/// Also fills the point's `link_levels`.
Spheres::Sphere measure_sphere(Spheres& spheres, std::span<const float> log_copies, Index point) {
  Spheres::Sphere sphere;
  const auto others = spheres.neighbours.of(point);
  const auto distances = spheres.neighbours.distances_of(point);
  float* const link_levels = &spheres.link_levels[point * others.size()];
  float levels = 0;
  float copies = log_copies[point];
  for (std::size_t scale = 0, rank = 0; scale < spheres.scales; ++scale) {
    for (; rank < scale_neighbours[scale]; ++rank) {
      levels += link_levels[rank] = spheres.level_of(distances[rank]);
      copies += log_copies[others[rank]];
    }
    const auto count = static_cast<float>(rank);
    sphere.level[scale] = spheres.level_of(spheres.radius(point, scale));
    sphere.crowding[scale] = copies / (count + 1);
    sphere.thinness[scale] = (count * link_levels[rank - 1] - levels) / (count - 1);
  }
  return sphere;
}

} // namespace

float Spheres::level_of(double distance) const {
  // Rows that differ only in their blanks are at distance 0.
  return static_cast<float>(std::log(std::clamp(distance, shortest, unit * 1e100) / unit));
}

double Spheres::radius(Index point, std::size_t scale) const {
  const double share = 1.0 / scale_neighbours[scale];
  double mean = 0;
  for (const double distance : neighbours.distances_of(point).first(scale_neighbours[scale])) {
    mean += distance * share;
  }
  return mean;
}

Spheres grow_spheres(Dataset& dataset, Run& run) {
  const Points& points = dataset.points();
  Spheres spheres{{}, dataset.tree(run)};
  while (spheres.scales < scale_neighbours.size() &&
         scale_neighbours[spheres.scales] <= points.size() / 2) {
    ++spheres.scales;
  }
  spheres.neighbours = dataset.neighbours(run, scale_neighbours[spheres.scales - 1]);
  const std::span<const Edge> edges = spheres.tree->edges;
  if (const auto lengths = edges.subspan(count_up_to(edges, 0)); !lengths.empty()) {
    spheres.shortest = lengths.front().weight;
    spheres.unit = lengths[lengths.size() / 2].weight;
  }

  run.stage("Growing spheres");
  std::vector<float> log_copies(points.size());
  std::ranges::transform(points.multiplicity, log_copies.begin(),
                         [](Index copies) { return std::log(static_cast<float>(copies)); });
  spheres.of.resize(points.size());
  spheres.link_levels.resize(spheres.neighbours.points.size());
  run.for_each(points.size(), 256, [&](std::size_t point) {
    spheres.of[point] = measure_sphere(spheres, log_copies, point);
  });
  for (std::size_t scale = 0; scale < spheres.scales; ++scale) {
    float thinness = 0;
    for (const Spheres::Sphere& sphere : spheres.of) {
      thinness += sphere.thinness[scale] / static_cast<float>(points.size());
    }
    for (Spheres::Sphere& sphere : spheres.of) {
      sphere.crowding[scale] *= thinness;
      sphere.level[scale] -= sphere.crowding[scale];
    }
  }
  return spheres;
}

} // namespace coppice::hybrid
