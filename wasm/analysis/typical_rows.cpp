// Medoids by correlated sequential halving (Baharav and Tse, NeurIPS 2019): every candidate is
// measured against the same references, the worse half drops out, and the references double. We
// start from a sample of candidates, and sample by content so that row order changes nothing.
#include "analysis/typical_rows.hpp"

#include "base/hash.hpp"
#include "base/sort.hpp"

namespace coppice {
namespace {

constexpr std::size_t most_candidates = 1024;
constexpr std::size_t distances_a_round = 8192;

/// A row that stands for `weight` rows.
struct Delegate {
  Index row;
  Index weight;
};

/// One row from each of `count` equal runs of `rows`, with copies merged. `rows` is in point order.
std::vector<Delegate> delegates(const Points& points, std::span<const Index> rows,
                                std::uint64_t count) {
  const std::uint64_t size = rows.size();
  count = std::min(count, size);
  std::vector<Delegate> chosen;
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::uint64_t begin = i * size / count;
    const Index row = rows[begin + mix(count + i) % ((i + 1) * size / count - begin)];
    if (chosen.empty() || points.point_of_row[chosen.back().row] != points.point_of_row[row]) {
      chosen.push_back({row, 0});
    }
    ++chosen.back().weight;
  }
  return chosen;
}

Index medoid(const Points& points, std::span<const Index> rows) {
  const std::vector<Delegate> all = delegates(points, rows, rows.size());
  std::vector<Keyed> candidates;
  for (const Delegate& candidate :
       all.size() <= most_candidates ? all : delegates(points, rows, most_candidates)) {
    candidates.push_back({0, candidate.row});
  }
  Run serial;
  while (candidates.size() > 1) {
    const std::size_t affordable = distances_a_round / candidates.size();
    const bool is_exact = all.size() <= affordable;
    const std::vector<Delegate> references = is_exact ? all : delegates(points, rows, affordable);
    for (Keyed& candidate : candidates) {
      double mean = 0;
      for (const auto [row, weight] : references) {
        mean += points.distance(points.point_of_row[candidate.index], points.point_of_row[row]) /
                static_cast<double>(rows.size()) * weight;
      }
      candidate.key = ordered_bits(mean);
    }
    sort_keyed(candidates, serial);
    // Among the last few, more references would hardly change what the row looks like.
    candidates.resize(is_exact || candidates.size() <= 16 ? 1 : candidates.size() / 2);
  }
  return candidates.empty() ? no_index : candidates[0].index;
}

} // namespace

std::vector<Index> typical_rows(const Points& points, std::span<const Label> labels,
                                ClusterRange range, Run& run) {
  run.stage("Finding typical rows");
  std::vector<Keyed> by_point;
  for (Index row = 0; row < labels.size(); ++row) {
    if (range.holds(labels[row])) {
      by_point.push_back({points.point_of_row[row], row});
    }
  }
  sort_keyed(by_point, run);
  std::vector<Label> sorted_labels(by_point.size());
  std::ranges::transform(by_point, sorted_labels.begin(),
                         [&](const Keyed& item) { return labels[item.index]; });
  const Members members(sorted_labels, range);

  std::vector<Index> typical(range.count);
  run.for_each(range.count, 1, [&](std::size_t place) {
    std::vector<Index> rows(members.of(place).size());
    std::ranges::transform(members.of(place), rows.begin(),
                           [&](Index at) { return by_point[at].index; });
    typical[place] = medoid(points, rows);
  });
  return typical;
}

} // namespace coppice
