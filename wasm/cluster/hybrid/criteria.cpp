#include "cluster/hybrid/criteria.hpp"

#include "analysis/moments.hpp"
#include "base/hash.hpp"

#include <numeric>

namespace coppice::hybrid {

PairSums pair_sums(const Points& points, std::span<const Label> labels, Run& run) {
  const Index size = points.size();
  std::vector<Index> starts(static_cast<std::size_t>(std::ranges::max(labels)) + 2);
  std::vector<double> rows(starts.size());
  for (Index point = 0; point < size; ++point) {
    ++starts[labels[point]];
    rows[labels[point]] += points.multiplicity[point];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Index> members(size);
  for (Index point = size; point-- > 0;) {
    members[--starts[labels[point]]] = point;
  }

  const Index most_partners = std::max<Index>(4, (1U << 24U) / size);
  constexpr std::size_t grain = 256;
  std::vector<PairSums> parts((size + grain - 1) / grain);
  run.for_each(size, grain, [&](std::size_t at) {
    const Index point = members[at];
    const Index begin = starts[labels[point]];
    const Index end = starts[labels[point] + 1];
    const Index others = end - begin - 1;
    const bool sampled = others > most_partners;
    const std::size_t partners = sampled ? most_partners : end - 1 - at;
    const double stands_for = sampled ? 0.5 * others / most_partners : 1;
    PairSums& sums = parts[at / grain];
    sums.estimated |= sampled;
    for (std::size_t i = 0; i < partners; ++i) {
      const std::size_t ahead = 1 + (sampled ? mix(std::uint64_t{point} << 32U | i) % others : i);
      const Index other = members[begin + (at - begin + ahead) % (end - begin)];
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
