#include "cluster/rock/counts.hpp"

#include <algorithm>
#include <cmath>

namespace coppice::rock {
namespace {

constexpr std::size_t most_counts = 4;

/// Adds the counts with a clarity above `least`, the clearest first. Entry 0 is for one cluster.
void add_clearest(std::vector<double> clarity, double least, std::vector<Index>& counts) {
  while (counts.size() < most_counts && std::ranges::max(clarity) > least) {
    const auto clearest = std::ranges::max_element(clarity);
    const auto count = static_cast<Index>(clearest - clarity.begin() + 1);
    if (std::ranges::find(counts, count) == counts.end()) {
      counts.push_back(count);
    }
    *clearest = least;
  }
}

} // namespace

// Columns of real tables depend on one another, so the evidence goes on rising slowly long after
// the plain groups are found. Two rules stop short of its peak.
std::vector<Index> counts_by_evidence(std::span<const double> evidence) {
  // A log Bayes factor that is usually called strong (Kass and Raftery, 1995).
  constexpr double strong = 3;
  const double whole = std::ranges::max(evidence) - evidence[0];
  if (whole < strong) {
    return {1};
  }
  // First, each cluster must bring this share of all that there is to gain.
  constexpr double least_share = 0.01;
  const auto net = [&](std::size_t i) {
    return evidence[i] - least_share * whole * static_cast<double>(i);
  };
  std::size_t worthwhile = 0;
  for (std::size_t i = 1; i < evidence.size(); ++i) {
    worthwhile = net(i) > net(worthwhile) ? i : worthwhile;
  }

  // Second, a count wins that has most of the gain and is followed only by far smaller steps.
  constexpr double most = 0.75;
  constexpr double far = 5;
  std::vector<double> drops(worthwhile + 1);
  std::size_t best = worthwhile;
  double greatest_later = 0;
  for (std::size_t i = worthwhile; i > 0; --i) {
    const double step = evidence[i] - evidence[i - 1];
    drops[i] = i < worthwhile ? step / greatest_later : 0;
    best = drops[i] >= far && evidence[i] - evidence[0] >= most * whole ? i : best;
    greatest_later = std::max(greatest_later, step);
  }
  std::vector<Index> counts{static_cast<Index>(best + 1)};
  constexpr double noticeable = 1.4;
  drops[worthwhile] = infinity;
  add_clearest(drops, noticeable, counts);
  return counts;
}

// In shapeless data the cost grows no faster than the square of the count. A count stands out when
// the next one costs much more than that.
std::vector<Index> counts_by_cost(std::span<const double> costs) {
  // By the share of a cluster's edges that leave it: a clean cut needs less of a jump to convince.
  constexpr double clean = 0.01;
  constexpr double blurred = 0.15;
  constexpr double jump_if_clean = 1.25;
  constexpr double jump_otherwise = 1.8;
  std::vector<double> clarity(costs.size());
  for (std::size_t i = 1; i + 1 < costs.size(); ++i) {
    const auto count = static_cast<double>(i + 1);
    const double leaving = costs[i] / count;
    const double jump = costs[i + 1] / costs[i] * std::pow(count / (count + 1), 2);
    const bool convinces = jump > (leaving < clean ? jump_if_clean : jump_otherwise);
    clarity[i] = std::isfinite(jump) && leaving < blurred && convinces ? jump : 0;
  }
  std::vector<Index> counts;
  add_clearest(clarity, 0, counts);
  return counts.empty() ? std::vector<Index>{1} : counts;
}

} // namespace coppice::rock
