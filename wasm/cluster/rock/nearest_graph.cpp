#include "cluster/rock/nearest_graph.hpp"

#include "analysis/best_few.hpp"
#include "cluster/rock/labelling.hpp"

#include <ranges>

namespace coppice::rock {

NearestGraph::NearestGraph(const Similarity& similarity, Run& run)
    : similarity_(&similarity), points_(similarity.sample().distinct_points()),
      width_(std::min<std::size_t>(10, points_.size() / 4)), nearest_(points_.size() * width_) {
  run.for_each(points_.size(), 32, [&](std::size_t i) {
    std::vector<double> alike(points_.size());
    similarity.of_point(points_[i], points_, alike);
    alike[i] = -1;
    const std::vector<Index> best = best_few(std::views::iota(std::size_t{0}, alike.size()), width_,
                                             [&](Index other) { return alike[other]; });
    std::ranges::copy(best, nearest_.data() + i * width_);
  });
}

double NearestGraph::cost(const Cut& cut, Threshold threshold) const {
  Run alone;
  const std::vector<Index> clusters =
      label_by_neighbours(*similarity_, cut, threshold, points_, {.to_nearest = true}, alone);
  std::vector<double> ends(cut.count, 1);
  std::vector<double> leaving(cut.count, 1);
  for (std::size_t edge = 0; edge < nearest_.size(); ++edge) {
    const std::array pair{clusters[edge / width_], clusters[nearest_[edge]]};
    for (const Index cluster : pair) {
      if (cluster != no_index) {
        ++ends[cluster];
        leaving[cluster] += pair[0] != pair[1] ? 1 : 0;
      }
    }
  }
  double total = 0;
  for (Index cluster = 0; cluster < cut.count; ++cluster) {
    total += leaving[cluster] / ends[cluster];
  }
  return total;
}

} // namespace coppice::rock
