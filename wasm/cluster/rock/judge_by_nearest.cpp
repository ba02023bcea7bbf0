#include "cluster/rock/judge.hpp"
#include "cluster/rock/labelling.hpp"

#include <cmath>

namespace coppice::rock {
namespace {

class NearestJudge final : public Judge {
public:
  NearestJudge(const Similarity& similarity, Run& run)
      : similarity_(&similarity), points_(similarity.sample().distinct_points()),
        width_(std::min<std::size_t>(10, points_.size() / 4)), nearest_(points_.size() * width_) {
    run.for_each(points_.size(), 32, [&](std::size_t i) {
      std::vector<double> alike(points_.size());
      similarity.of_point(points_[i], points_, alike);
      alike[i] = -1;
      for (Index& next : std::span(nearest_).subspan(i * width_, width_)) {
        next = static_cast<Index>(std::ranges::max_element(alike) - alike.begin());
        alike[next] = -1;
      }
    });
  }

  /// Minus the normalised cut (Shi and Malik, 2000), as if one more edge left each cluster, so that
  /// the more even of two clean cuts wins.
  double score(const Cut& cut, Threshold threshold) const override {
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
    return -total;
  }

  std::vector<double> clarity(std::span<const double> scores) const override {
    std::vector<double> jumps(scores.size());
    for (std::size_t i = 1; i + 1 < scores.size(); ++i) {
      if (std::isfinite(scores[i + 1])) {
        jumps[i] = scores[i + 1] / scores[i] - std::pow((i + 2.0) / (i + 1.0), 3);
      }
    }
    return jumps;
  }

  bool has_seen_enough(std::span<const double> /*scores*/) const override { return false; }

private:
  const Similarity* similarity_;
  std::vector<Index> points_;
  std::size_t width_;
  /// For each of `points_`, the places of the `width_` most like it.
  std::vector<Index> nearest_;
};

} // namespace

std::unique_ptr<Judge> judge_by_nearest(const Similarity& similarity, Run& run) {
  return std::make_unique<NearestJudge>(similarity, run);
}

} // namespace coppice::rock
