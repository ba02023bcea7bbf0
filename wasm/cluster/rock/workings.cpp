#include "cluster/rock/workings.hpp"

#include "base/message.hpp"
#include "cluster/rock/counts.hpp"

namespace coppice::rock {

const Reassigner* Workings::reassigner() {
  if (!reassigner_ && Items::suit(similarity().points())) {
    reassigner_.emplace(items_.emplace(similarity().points(), sample()), sample());
  }
  return reassigner_ ? &*reassigner_ : nullptr;
}

Chooser& Workings::chooser(Run& run) {
  if (!chooser_) {
    const Reassigner* const by_items = reassigner();
    chooser_.emplace(similarity(), by_items != nullptr ? &by_items->items() : nullptr, run);
  }
  return *chooser_;
}

std::shared_ptr<const History> Workings::history(double theta, const Wishes& wishes, Run& run) {
  auto history = histories_.at(Threshold::at(theta, wishes.f), run);
  if (history->neighbours == 0 && sample().size() > 1) {
    throw Refusal("no-neighbours", theta, closest_pair(similarity(), run));
  }
  return history;
}

double Workings::theta_for(Index k, const Wishes& wishes, Run& run) {
  if (wishes.theta) {
    return *wishes.theta;
  }
  const Index reachable = std::min<Index>(k, sample().originals().size());
  const auto clusters_at = [&](double theta) {
    return cut_without_strays(sample(), history(theta, wishes, run)->merges, reachable).count;
  };
  double theta = chooser(run).theta_for(k, wishes, run);
  // The chooser's sample may have missed a small group that no link reaches.
  for (auto lower = chooser(run).lower_than(theta); lower && clusters_at(theta) > k;
       lower = chooser(run).lower_than(*lower)) {
    theta = clusters_at(*lower) < clusters_at(theta) ? *lower : theta;
  }
  return theta;
}

std::vector<Index> Workings::clear_counts(const Wishes& wishes, Run& run) {
  const char* const stage = "Choosing the number of clusters";
  const Reassigner* const by_items = reassigner();
  if (by_items == nullptr) {
    run.stage(stage);
    return counts_by_cost(chooser(run).cost_by_count(wishes, run));
  }
  const auto merged = history(theta_for(2, {wishes.theta, wishes.f}, run), wishes, run);
  run.stage(stage);
  return counts_by_evidence(by_items->evidence_by_count(merged->merges, run));
}

Outcome Workings::outcome(double theta, Index k, const Wishes& wishes, Run& run) {
  const auto merged = history(theta, wishes, run);
  Outcome outcome{merged, cut_without_strays(sample(), merged->merges, k)};
  if (const Reassigner* const by_items = wishes.reassigns ? reassigner() : nullptr) {
    run.stage("Reassigning rows");
    if (auto fitted = by_items->fit(merged->merges, outcome.cut, run)) {
      return {merged, std::move(fitted->start), std::move(fitted->classes)};
    }
  }
  return outcome;
}

} // namespace coppice::rock
