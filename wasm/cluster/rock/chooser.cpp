#include "cluster/rock/chooser.hpp"

#include <cmath>

namespace coppice::rock {
namespace {

constexpr std::size_t most_rows = 1024;
constexpr Index most_usual_k = 24;

} // namespace

Chooser::Chooser(const Similarity& similarity, const Items* items, Run& run)
    : histories_(similarity.reduced_to(most_rows, run)),
      candidates_(candidate_thetas(histories_.similarity())),
      distinct_(static_cast<Index>(histories_.sample().originals().size())) {
  if (items != nullptr) {
    reassigner_.emplace(*items, histories_.sample());
  } else {
    graph_.emplace(histories_.similarity(), run);
  }
}

/// Among k even clusters a share 1/k of all pairs lie together; over twice that blurs them.
std::vector<Threshold> Chooser::thresholds_for(Index k, const Wishes& wishes) const {
  if (wishes.theta) {
    return {Threshold::at(*wishes.theta, wishes.f)};
  }
  std::vector<Threshold> thresholds;
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    if (i + 1 == candidates_.size() || candidates_[i + 1].share * k <= 2) {
      thresholds.push_back(Threshold::at(candidates_[i].theta, wishes.f));
    }
  }
  return thresholds;
}

/// The theta with the best cut into `k`, among those whose links last down to `fewest` clusters.
Chooser::Trial Chooser::best_trial(Index fewest, Index k, const Wishes& wishes, Run& run) {
  const std::tuple key{fewest, k, wishes.theta, wishes.f};
  if (const auto known = trials_.find(key); known != trials_.end()) {
    return known->second;
  }
  const auto histories = histories_.at_each(thresholds_for(fewest, wishes), run);
  const double pairs = std::pow(histories_.sample().size(), 2);
  std::vector<Trial> trials(histories.size());
  run.for_each(trials.size(), 1, [&](std::size_t i) {
    const History& history = *histories[i];
    // A theta that must serve many counts makes neither most rows neighbours nor most rows strays.
    const double share = history.neighbours / pairs;
    const bool is_extreme = fewest < k && (share < 0.04 || share > 0.45);
    Trial& trial = trials[i] = {history.threshold.theta, 0, is_extreme, infinity};
    Cut cut;
    for (Index count = fewest; count <= k; ++count) {
      cut = cut_without_strays(histories_.sample(), history.merges, count);
      trial.excess += cut.count - count;
    }
    trial.cost = reassigner_ ? -reassigner_->closeness(cut) : graph_->cost(cut, history.threshold);
  });
  // Among equals the highest theta, which has the fewest links to count.
  return trials_[key] = std::ranges::min(trials, {}, [](const Trial& trial) {
           return std::tuple(trial.excess, trial.is_extreme, trial.cost, -trial.theta);
         });
}

double Chooser::theta_for(Index k, const Wishes& wishes, Run& run) {
  run.stage("Choosing theta");
  if (reassigner_ && wishes.reassigns && k <= most_usual_k) {
    constexpr Index rows_for_cluster = 8;
    const Index fine = std::clamp<Index>(distinct_ / rows_for_cluster, 3, most_usual_k);
    return best_trial(std::min<Index>(2, distinct_), std::min(fine, distinct_), wishes, run).theta;
  }
  return best_trial(std::min(k, distinct_), std::min(k, distinct_), wishes, run).theta;
}

std::optional<double> Chooser::lower_than(double theta) const {
  const auto same = std::ranges::lower_bound(candidates_, theta, {}, &Candidate::theta);
  return same == candidates_.begin() ? std::nullopt : std::optional((same - 1)->theta);
}

std::vector<double> Chooser::cost_by_count(const Wishes& wishes, Run& run) {
  std::vector<double> costs;
  for (Index k = 1; k <= std::min(most_usual_k + 1, distinct_); ++k) {
    const Trial trial = best_trial(k, k, wishes, run);
    costs.push_back(trial.excess == 0 ? trial.cost : infinity);
  }
  return costs;
}

} // namespace coppice::rock
