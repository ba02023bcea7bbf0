#include "cluster/hybrid/criteria.hpp"

#include "analysis/cluster_range.hpp"
#include "analysis/moments.hpp"
#include "base/hash.hpp"

namespace coppice::hybrid {

PairSums pair_sums(const Points& points, std::span<const Label> labels, Run& run) {
  const Index size = points.size();
  const Members members(labels, {0, static_cast<Index>(std::ranges::max(labels)) + 1});
  std::vector<double> rows(std::ranges::max(labels) + 1);
  for (Index point = 0; point < size; ++point) {
    rows[labels[point]] += points.multiplicity[point];
  }

  const Index most_partners = std::max<Index>(4, (1U << 24U) / size);
  constexpr std::size_t grain = 256;
  std::vector<PairSums> parts((size + grain - 1) / grain);
  run.for_each(size, grain, [&](std::size_t at) {
    const Index point = members.all()[at];
    const std::span<const Index> cluster = members.of(labels[point]);
    const std::size_t place = &members.all()[at] - cluster.data();
    const Index others = cluster.size() - 1;
    const bool sampled = others > most_partners;
    const std::size_t partners = sampled ? most_partners : others - place;
    const double stands_for = sampled ? 0.5 * others / most_partners : 1;
    PairSums& sums = parts[at / grain];
    sums.estimated |= sampled;
    for (std::size_t i = 0; i < partners; ++i) {
      const std::size_t ahead = 1 + (sampled ? mix(std::uint64_t{point} << 32U | i) % others : i);
      const Index other = cluster[(place + ahead) % cluster.size()];
      const double distance = points.distance(point, other) / points.unit;
      const double pairs = stands_for * points.multiplicity[point] * points.multiplicity[other];
      sums.distances += pairs * distance;
      sums.squares += pairs * distance * distance;
      sums.squares_by_size += pairs * distance * distance / rows[labels[point]];
    }
  });
  PairSums total;
  for (const PairSums& part : parts) {
    total.distances += part.distances;
    total.squares += part.squares;
    total.squares_by_size += part.squares_by_size;
    total.estimated |= part.estimated;
  }
  return total;
}

double centre_squares(const Points& points, std::span<const Label> labels, Run& run) {
  if (points.metric > Metric::mahalanobis) {
    return pair_sums(points, labels, run).squares_by_size;
  }
  const Moments moments = cluster_moments(points.coordinates, labels, points.multiplicity);
  double sum = 0;
  for (std::size_t label = 1; label < moments.sizes.size(); ++label) {
    for (const double deviation : moments.deviations.row(label)) {
      sum += moments.sizes[label] * deviation * deviation;
    }
  }
  return sum;
}

} // namespace coppice::hybrid
