#include "cluster/rock/history.hpp"

#include "cluster/rock/neighbours.hpp"

namespace coppice::rock {
namespace {

std::shared_ptr<const History> make_history(const Similarity& similarity, Threshold threshold,
                                            Run& run) {
  const BitRows graph = neighbour_graph(similarity, threshold.theta, run);
  return std::make_shared<const History>(
      History{threshold, merge_by_goodness(graph, threshold.f, run), graph.count()});
}

} // namespace

void Histories::make_room() {
  constexpr std::size_t most_kept = 64;
  if (kept_.size() > most_kept) {
    kept_.clear();
  }
}

std::shared_ptr<const History> Histories::at(Threshold threshold, Run& run) {
  if (!kept_.contains(threshold)) {
    make_room();
    kept_.emplace(threshold, make_history(similarity_, threshold, run));
  }
  return kept_.at(threshold);
}

std::vector<std::shared_ptr<const History>>
Histories::at_each(std::span<const Threshold> thresholds, Run& run) {
  std::vector<std::shared_ptr<const History>> histories(thresholds.size());
  run.for_each(thresholds.size(), 1, [&](std::size_t i) {
    Run alone;
    const auto kept = kept_.find(thresholds[i]);
    histories[i] =
        kept != kept_.end() ? kept->second : make_history(similarity_, thresholds[i], alone);
  });
  make_room();
  for (const auto& history : histories) {
    kept_.emplace(history->threshold, history);
  }
  return histories;
}

} // namespace coppice::rock
