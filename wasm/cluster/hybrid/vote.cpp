#include "cluster/hybrid/vote.hpp"

#include "analysis/adjusted_rand.hpp"

namespace coppice::hybrid {
namespace {

constexpr std::array<Growth, 3> growths{{{1, 2, 6}, {0, 2, 4}, {1, 1, 3}}};
constexpr std::array<float, 3> thresholds{0, -0.7F, 0.7F};

} // namespace

Vote::Vote(Spheres spheres, std::vector<Index> condensations, Run& run)
    : spheres_(std::move(spheres)), condensations_(std::move(condensations)),
      network_(spheres_, condensations_, no_index, run) {
  sizes_.resize(network_.region_count());
  for (const Index condensation : condensations_) {
    ++sizes_[condensation];
  }

  std::array<std::unique_ptr<Ladder>, growths.size()> ladders;
  run.for_each(growths.size(), 1,
               [&](std::size_t i) { ladders[i] = std::make_unique<Ladder>(network_, growths[i]); });
  for (const std::unique_ptr<Ladder>& ladder : ladders) {
    for (const float threshold : thresholds) {
      ballots_.push_back(ladder->labels(ladder->clusters_at(threshold)));
    }
  }

  // Ballots for one cluster are all alike, so they would outvote a divided majority.
  const auto is_whole = [](const std::vector<Label>& labels) {
    return std::ranges::max(labels) == 1;
  };
  const bool is_one =
      2 * static_cast<Index>(std::ranges::count_if(ballots_, is_whole)) > ballot_count();
  std::vector<double> support(ballots_.size());
  run.for_each(ballots_.size(), 1, [&](std::size_t i) {
    support[i] = is_whole(ballots_[i]) == is_one ? agreement(ballots_[i]) : -1;
  });
  const std::size_t best = std::ranges::max_element(support) - support.begin();
  winner_ = std::ranges::max(ballots_[best]);
  ladder_ = std::move(ladders[best / thresholds.size()]);
}

std::vector<Index> Vote::runners_up(int direction) const {
  std::vector<Index> found;
  for (Index from = winner_;; from = found.back()) {
    Index best = 0;
    for (Index clusters = from + direction; clusters > 0 && clusters <= ladder_->most_clusters();
         clusters += direction) {
      const bool is_possible = clusters == 1 || ladder_->lifetime(clusters) > 0;
      if (is_possible && (best == 0 || ladder_->lifetime(clusters) > ladder_->lifetime(best))) {
        best = clusters;
      }
    }
    if (best == 0) {
      return found;
    }
    found.push_back(best);
  }
}

Vote::Stages Vote::stages(Index clusters, Run& run) const {
  const auto by_point = [&](const std::vector<Label>& by_condensation) {
    std::vector<Label> labels(condensations_.size());
    std::ranges::transform(condensations_, labels.begin(),
                           [&](Index id) { return by_condensation[id]; });
    return labels;
  };
  std::vector<Label> numbers(sizes_.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  const std::vector<Label> cores = dense_halves(network_, ladder_->labels(clusters), run);
  Stages stages{by_point(numbers), by_point(ladder_->labels(ladder_->most_clusters())),
                by_point(cores), by_point(flood(network_, cores))};
  smooth(spheres_, stages.clusters, run);
  return stages;
}

double Vote::agreement(Index clusters) const { return agreement(ladder_->labels(clusters)); }

double Vote::agreement(std::span<const Label> labels) const {
  double sum = 0;
  for (const std::vector<Label>& ballot : ballots_) {
    sum += adjusted_rand(labels, ballot, sizes_);
  }
  return std::max(sum / ballot_count(), 0.0);
}

} // namespace coppice::hybrid
