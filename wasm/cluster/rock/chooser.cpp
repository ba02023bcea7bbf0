#include "cluster/rock/chooser.hpp"

namespace coppice::rock {

Chooser::Chooser(const Similarity& similarity, const Items* items, Run& run)
    : histories_(similarity.reduced_to(most_rows, run)),
      candidates_(candidate_thetas(histories_.similarity())),
      judge_(items != nullptr ? judge_by_items(histories_.similarity(), *items)
                              : judge_by_nearest(histories_.similarity(), run)),
      distinct_(static_cast<Index>(histories_.sample().originals().size())) {}

/// Among k even clusters a share 1/k of all pairs lie together. Twice that many neighbours blur
/// them, and a sixteenth of it breaks them up.
std::vector<Threshold> Chooser::thresholds_for(Index k, const Wishes& wishes) const {
  if (wishes.theta) {
    return {Threshold::at(*wishes.theta, wishes.f)};
  }
  std::vector<Threshold> thresholds;
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    const bool too_dense = i + 1 < candidates_.size() && candidates_[i + 1].share * k > 2;
    if (!too_dense) {
      thresholds.push_back(Threshold::at(candidates_[i].theta, wishes.f));
    }
    if (k == 1) {
      break;
    }
  }
  return thresholds;
}

Chooser::Trial Chooser::best_trial(Index k, const Wishes& wishes, Run& run) {
  const auto histories = histories_.at_each(thresholds_for(k, wishes), run);
  std::vector<Trial> trials(histories.size());
  run.for_each(trials.size(), 1, [&](std::size_t i) {
    const History& history = *histories[i];
    const Cut cut = cut_without_strays(histories_.sample(), history.merges, k);
    const bool is_rival = cut.count == k || i == 0;
    trials[i] = {history.threshold.theta, cut.count,
                 is_rival ? judge_->score(cut, history.threshold) : -infinity};
  });
  return std::ranges::max(
      trials, {}, [&](const Trial& trial) { return std::pair(trial.clusters == k, trial.score); });
}

std::vector<Choice> Chooser::choose(const Wishes& wishes, Run& run) {
  run.stage(wishes.theta ? "Choosing the number of clusters" : "Choosing theta");
  if (wishes.k) {
    return {{best_trial(std::min(*wishes.k, distinct_), wishes, run).theta, *wishes.k}};
  }
  constexpr Index most_clusters = 24;
  std::vector<Choice> choices;
  std::vector<double> scores;
  for (Index k = 1; k <= std::min(most_clusters, distinct_); ++k) {
    const Trial trial = best_trial(k, wishes, run);
    choices.push_back({trial.theta, trial.clusters});
    scores.push_back(trial.score);
    if (trial.clusters == k && judge_->has_seen_enough(scores)) {
      break;
    }
  }
  const std::vector<double> clarity = judge_->clarity(scores);
  return {choices[std::ranges::max_element(clarity) - clarity.begin()]};
}

} // namespace coppice::rock
