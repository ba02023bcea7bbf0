#include "cluster/rock/curves.hpp"

#include "cluster/rock/links.hpp"
#include "cluster/rock/neighbours.hpp"
#include "cluster/rock/thetas.hpp"

namespace coppice::rock {
namespace {

/// Even steps, and finer ones where the neighbours thin out.
std::vector<double> thetas_to_plot(const Similarity& similarity) {
  constexpr int steps = 20;
  std::vector<double> thetas{0.99};
  for (int step = 1; step < steps; ++step) {
    thetas.push_back(static_cast<double>(step) / steps);
  }
  for (const Candidate& candidate : candidate_thetas(similarity)) {
    thetas.push_back(candidate.theta);
  }
  std::ranges::sort(thetas);
  return {thetas.begin(), std::ranges::unique(thetas).begin()};
}

std::vector<Curve> curves_on(const Similarity& similarity, Run& run) {
  const Index members = similarity.sample().size();
  const Index sampled = members < similarity.points().placed_row_count() ? members : 0;
  const std::vector<double> thetas = thetas_to_plot(similarity);
  const auto curve = [&](const char* title) {
    return Curve{message(title, sampled), "theta", thetas, std::vector<double>(thetas.size())};
  };
  Curve neighbours = curve("curve-neighbours");
  Curve clusters = curve("curve-clusters");
  Curve strays = curve("curve-strays");
  run.stage("Trying other values of theta");
  run.for_each(thetas.size(), 1, [&](std::size_t i) {
    Run alone;
    const BitRows graph = neighbour_graph(similarity, thetas[i], alone);
    neighbours.y[i] = graph.count() / members;
    for (const LinkedGroup& group : linked_groups(graph)) {
      ++(group.size() > 1 ? clusters : strays).y[i];
    }
  });
  return {neighbours, clusters, strays};
}

} // namespace

std::vector<Curve> theta_curves(const Similarity& similarity, Run& run) {
  if (similarity.is_quick()) {
    return curves_on(similarity, run);
  }
  return curves_on(similarity.reduced_to(Similarity::largest_table, run), run);
}

} // namespace coppice::rock
