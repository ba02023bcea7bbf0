#include "cluster/rock/history.hpp"

#include "cluster/rock/neighbours.hpp"

namespace coppice::rock {

std::shared_ptr<const History> Histories::find_or_make(Threshold threshold, Run& run) const {
  if (const auto found = std::ranges::find(kept_, threshold, &History::threshold);
      found != kept_.end()) {
    return *found;
  }
  const BitRows graph = neighbour_graph(similarity_, threshold.theta, run);
  return std::make_shared<const History>(
      History{threshold, merge_by_goodness(graph, threshold.f, run), graph.count()});
}

void Histories::keep(const std::shared_ptr<const History>& history) {
  constexpr std::size_t most_kept = 64;
  std::erase(kept_, history);
  kept_.push_back(history);
  if (kept_.size() > most_kept) {
    kept_.erase(kept_.begin());
  }
}

std::shared_ptr<const History> Histories::at(Threshold threshold, Run& run) {
  keep(find_or_make(threshold, run));
  return kept_.back();
}

std::vector<std::shared_ptr<const History>>
Histories::at_each(std::span<const Threshold> thresholds, Run& run) {
  std::vector<std::shared_ptr<const History>> histories(thresholds.size());
  run.for_each(thresholds.size(), 1, [&](std::size_t i) {
    Run alone;
    histories[i] = find_or_make(thresholds[i], alone);
  });
  for (const auto& history : histories) {
    keep(history);
  }
  return histories;
}

} // namespace coppice::rock
