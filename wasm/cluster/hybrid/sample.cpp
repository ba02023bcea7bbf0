#include "cluster/hybrid/sample.hpp"

#include "base/hash.hpp"
#include "hierarchy/selection.hpp"

#include <cmath>

namespace coppice::hybrid {
namespace {

/// The step between evenly spaced values that each come several times; otherwise 0. A column with
/// fewer than five values is taken for categories, which do part rows.
double rounding_step(std::vector<double> values, std::size_t rows) {
  std::ranges::sort(values);
  std::vector<double> steps;
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (values[i] != values[i - 1]) {
      steps.push_back(values[i] - values[i - 1]);
    }
  }
  if (steps.size() < 4 || steps.size() * 4 > rows) {
    return 0;
  }
  std::ranges::sort(steps);
  // A few odd values, such as a mean that fills the blanks, do not hide the step.
  const double usual = steps[(steps.size() - 1) / 2];
  return usual < 1.01 * steps[steps.size() / 5] ? usual : 0;
}

/// Each column's step, or 0 where it is too fine to show between neighbours or as copies.
std::vector<double> rounding_steps(const Points& points, const SpanningTree& tree,
                                   std::span<const Index> chosen, Run& run) {
  std::vector<double> steps(points.metric <= Metric::chebyshev ? points.coordinates.columns : 0);
  const double usual_edge = tree.edges[tree.edges.size() / 2].weight / points.unit;
  const Index rows = points.placed_row_count();
  const bool has_copies = rows - points.size() > rows / 10;
  run.for_each(steps.size(), 1, [&](std::size_t column) {
    std::vector<double> values;
    std::size_t counted = 0;
    for (const Index at : sample_indexes(chosen.size(), 2000)) {
      values.push_back(points.coordinates.row(chosen[at])[column]);
      counted += points.multiplicity[chosen[at]];
    }
    const double step = rounding_step(std::move(values), counted);
    steps[column] = has_copies || step > 1.5 * usual_edge ? step : 0;
  });
  return steps;
}

/// Each point several times, in proportion to its copies, as far as the sample has room.
std::vector<Index> with_copies(const Points& points, std::span<const Index> chosen) {
  const std::uint64_t room = most_voting_points - chosen.size();
  const std::uint64_t copies =
      std::max<std::uint64_t>(points.placed_row_count() - points.size(), 1);
  std::vector<Index> origins;
  for (const Index point : chosen) {
    const std::uint64_t more = (points.multiplicity[point] - 1) * std::min(room, copies) / copies;
    origins.insert(origins.end(), 1 + more, point);
  }
  return origins;
}

} // namespace

Sample draw_sample(const Points& points, const SpanningTree& tree, Run& run) {
  Sample sample{{}, sample_points(points, most_voting_points)};
  const std::vector<double> steps = rounding_steps(points, tree, sample.origins, run);
  sample.rounding_step = steps.empty() ? 0 : std::ranges::max(steps) * points.unit;
  if (sample.rounding_step == 0) {
    if (sample.origins.size() < points.size()) {
      sample.stand_ins = points.subset(sample.origins);
    }
    return sample;
  }
  sample.origins = with_copies(points, sample.origins);
  Points& stand_ins = sample.stand_ins.emplace(points.subset(sample.origins));
  for (Index i = 0; i < stand_ins.size(); ++i) {
    const auto shared = std::ranges::equal_range(sample.origins, sample.origins[i]).size();
    stand_ins.multiplicity[i] = (stand_ins.multiplicity[i] + shared / 2) / shared;
  }
  std::vector<double>& values = stand_ins.coordinates.values;
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] += steps[i % steps.size()] * (chance(i) - 0.5);
  }
  return sample;
}

std::vector<Label> representatives(const SpanningTree& tree, const Sample& sample) {
  std::vector<Label> members(tree.edges.size() + 1);
  for (std::size_t i = 0; i < sample.origins.size(); ++i) {
    members[sample.origins[i]] = static_cast<Label>(i + 1);
  }
  assign_noise(tree.edges, members);
  return members;
}

} // namespace coppice::hybrid
