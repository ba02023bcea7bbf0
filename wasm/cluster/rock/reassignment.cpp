#include "cluster/rock/reassignment.hpp"

#include <numeric>

namespace coppice::rock {
namespace {

constexpr unsigned few_steps = 3;
constexpr unsigned many_steps = 30;

/// Short rows say little each, so more of them are needed.
std::size_t enough_rows(const Items& items) {
  constexpr float enough_items = 40'000;
  const std::span<const float> rates = items.answer_rates();
  const float row_length = std::accumulate(rates.begin(), rates.end(), 0.0F);
  return static_cast<std::size_t>(std::clamp(enough_items / (row_length + 1), 1024.0F, 8192.0F));
}

} // namespace

Reassigner::Reassigner(const Items& items, const Sample& sample)
    : items_(&items), sample_(&sample), rows_(items.rows_of(sample)),
      few_rows_(items.rows_of(sample_rows(items.points(), enough_rows(items)))) {}

std::optional<Reassigner::Fitted> Reassigner::fit(std::span<const Merge> merges, const Cut& cut,
                                                  Run& run) const {
  const Index k = cut.count;
  if (!LatentClasses::can_hold(*items_, k)) {
    return std::nullopt;
  }
  // ROCK's last merges rest on few links, and a wrong one is not undone by moving single rows. So
  // it is also stopped early, and the classes make the last joins.
  std::vector<Cut> starts{cut};
  for (const Index extra :
       {2 + k / 4, std::min<Index>(k + 4, 24), std::min<Index>(2 * k + 12, 48)}) {
    if (k > 1 && k + extra <= rows_.size()) {
      Cut finer = cut_without_strays(*sample_, merges, k + extra);
      if (finer.count <= 2 * (k + extra) && LatentClasses::can_hold(*items_, finer.count)) {
        starts.push_back(std::move(finer));
      }
    }
  }
  constexpr std::size_t rows_for_cluster = 32;
  const ItemRows& rows = k * rows_for_cluster <= few_rows_.size() ? few_rows_ : rows_;
  std::vector<LatentClasses> grown;
  grown.reserve(starts.size());
  for (const Cut& start : starts) {
    grown.emplace_back(*items_, *sample_, rows_, start);
  }
  // The finer a start, the more work it is; the long ones go first.
  run.for_each(grown.size(), 1, [&](std::size_t i) {
    Run alone;
    LatentClasses& classes = grown[grown.size() - 1 - i];
    while (classes.size() > k) {
      classes.fit(rows, few_steps, alone);
      classes.join((classes.size() - k + 1) / 2);
    }
    classes.fit(rows, many_steps, alone);
  });

  // An earlier stop must do clearly better than a later one.
  constexpr double margin = 0.003;
  const auto merit = [&](std::size_t i) {
    return std::pair(grown[i].fills_every_cluster(),
                     grown[i].closeness() - margin * static_cast<double>(i));
  };
  std::size_t best = 0;
  for (std::size_t i = 1; i < grown.size(); ++i) {
    best = merit(i) > merit(best) ? i : best;
  }
  Fitted fitted{std::move(starts[best]), std::move(grown[best])};
  fitted.classes.fit(rows_, many_steps, run);
  return fitted.classes.fills_every_cluster() ? std::optional(std::move(fitted)) : std::nullopt;
}

double Reassigner::closeness(const Cut& cut) const {
  if (!LatentClasses::can_hold(*items_, cut.count)) {
    return -infinity;
  }
  Run alone;
  LatentClasses classes(*items_, *sample_, rows_, cut);
  classes.fit(few_rows_, 1, alone);
  return classes.closeness();
}

std::vector<double> Reassigner::evidence_by_count(std::span<const Merge> merges, Run& run) const {
  constexpr Index most_clusters = 48;
  for (Index k = std::min<Index>(most_clusters, rows_.size()); k > 0; k /= 2) {
    const Cut cut = cut_without_strays(*sample_, merges, k);
    if (cut.count > 2 * most_clusters || !LatentClasses::can_hold(*items_, cut.count)) {
      continue;
    }
    LatentClasses classes(*items_, *sample_, rows_, cut);
    std::vector<double> evidence(cut.count);
    while (true) {
      run.report(1 - static_cast<double>(classes.size()) / cut.count);
      Run quiet(run.threads());
      classes.fit(few_rows_, classes.size() > 12 ? 2 : 2 * few_steps, quiet);
      evidence[classes.size() - 1] = classes.evidence();
      if (classes.size() == 1) {
        return evidence;
      }
      classes.join(1);
    }
  }
  return {0};
}

} // namespace coppice::rock
