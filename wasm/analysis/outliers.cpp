#include "analysis/outliers.hpp"

#include "analysis/cluster_range.hpp"
#include "base/sort.hpp"

namespace coppice {
namespace {

constexpr Index least_to_judge_by = 20;
constexpr double least_ratio = 1.5;
constexpr double sufficient_ratio = 20;

struct Arrival {
  Index point;
  double reach;
};

/// Each point that needs an edge of some length to have company, by ascending reach.
std::vector<Arrival> arrivals(const Points& points, const SpanningTree& tree) {
  const Index needed = std::min(least_company, points.placed_row_count() / 2 + 1);
  // A group that is still too small is a ring of its few points, each of which knows its rows.
  std::vector<Index> next(points.size());
  std::iota(next.begin(), next.end(), Index{0});
  std::vector<std::uint8_t> company(points.size());
  std::ranges::transform(points.multiplicity, company.begin(),
                         [&](Index rows) { return std::min(rows, needed); });

  std::vector<Arrival> found;
  found.reserve(points.size());
  for (const Edge& edge : tree.edges) {
    const Index rows = std::min<Index>(company[edge.a] + company[edge.b], needed);
    for (const Index end : {edge.a, edge.b}) {
      for (Index point = end; company[point] < rows; point = next[point]) {
        company[point] = static_cast<std::uint8_t>(rows);
        if (rows == needed && edge.weight > 0) {
          found.push_back({point, edge.weight});
        }
      }
    }
    if (rows < needed) {
      std::swap(next[edge.a], next[edge.b]);
    }
  }
  return found;
}

struct Usual {
  double median;
  double fence;
};

template <class Reach> Usual usual_of(std::size_t count, Reach ascending) {
  const double lower = ascending((count - 1) / 4);
  const double upper = ascending((count - 1) * 3 / 4);
  const double median = ascending((count - 1) / 2);
  const double spread = upper / lower;
  return {median, std::min(upper * spread * spread * spread, median * sufficient_ratio)};
}

} // namespace

Outliers find_outliers(const Points& points, const SpanningTree& tree,
                       std::span<const Label> labels, Index most, Run& run) {
  run.stage("Looking for outliers");
  const std::vector<Arrival> all = arrivals(points, tree);
  if (all.empty()) {
    return {};
  }
  std::vector<Label> point_labels(points.size());
  std::ranges::transform(points.first_row, point_labels.begin(),
                         [&](Index row) { return labels[row]; });
  std::vector<Label> arrival_labels(all.size());
  std::ranges::transform(all, arrival_labels.begin(),
                         [&](const Arrival& arrival) { return point_labels[arrival.point]; });
  const auto last_label = static_cast<Index>(std::ranges::max(arrival_labels));
  const Members members(arrival_labels, {0, last_label + 1});
  const Usual overall = usual_of(all.size(), [&](std::size_t i) { return all[i].reach; });

  std::vector<double> ratios(all.size());
  std::vector<Index> outlying_arrival(points.size(), no_index);
  for (Index label = 0; label <= last_label; ++label) {
    const std::span<const Index> own = members.of(label);
    const Usual usual =
        label == 0 || own.size() < least_to_judge_by
            ? overall
            : usual_of(own.size(), [&](std::size_t i) { return all[own[i]].reach; });
    for (const Index at : own) {
      ratios[at] = all[at].reach / usual.median;
      if (all[at].reach > usual.fence && ratios[at] >= least_ratio) {
        outlying_arrival[all[at].point] = at;
      }
    }
  }

  std::vector<Keyed> ranked;
  for (Index row = 0; row < points.row_count(); ++row) {
    const Index point = points.point_of_row[row];
    if (point != no_index && outlying_arrival[point] != no_index) {
      ranked.push_back({ordered_bits(-ratios[outlying_arrival[point]]), row});
    }
  }
  sort_keyed(ranked, run);

  Outliers outliers{static_cast<Index>(ranked.size()), {}, {}, {}};
  for (const Keyed& item : std::span(ranked).first(std::min(most, outliers.count))) {
    const Index at = outlying_arrival[points.point_of_row[item.index]];
    outliers.rows.push_back(item.index);
    outliers.reach.push_back(all[at].reach);
    outliers.ratio.push_back(ratios[at]);
  }
  return outliers;
}

} // namespace coppice
