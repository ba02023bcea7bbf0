#include "cluster/rock/reassignment.hpp"

#include <numeric>

namespace coppice::rock {
namespace {

constexpr unsigned few_steps = 3;
constexpr unsigned many_steps = 30;

/// A fit makes many short passes, which are to move no progress bar.
void hold_progress(Run& run, std::size_t done, std::size_t count) {
  const double share = static_cast<double>(done) / static_cast<double>(count);
  run.part(share, share);
}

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
  const auto grow = [&](std::size_t i) {
    hold_progress(run, i, starts.size() + 1);
    Fitted grown{starts[i], {*items_, *sample_, rows_, starts[i]}};
    while (grown.classes.size() > k) {
      grown.classes.fit(rows, few_steps, run);
      grown.classes.join((grown.classes.size() - k + 1) / 2, run);
    }
    grown.classes.fit(rows, many_steps, run);
    return grown;
  };
  // An earlier stop must do clearly better than a later one.
  constexpr double margin = 0.003;
  const auto merit = [&](const Fitted& fitted, std::size_t i) {
    return std::pair(fitted.classes.fills_every_cluster(),
                     fitted.classes.closeness() - margin * static_cast<double>(i));
  };
  Fitted best = grow(0);
  for (std::size_t i = 1, best_start = 0; i < starts.size(); ++i) {
    if (Fitted other = grow(i); merit(other, i) > merit(best, best_start)) {
      best = std::move(other);
      best_start = i;
    }
  }
  hold_progress(run, starts.size(), starts.size() + 1);
  best.classes.fit(rows_, many_steps, run);
  return best.classes.fills_every_cluster() ? std::optional(std::move(best)) : std::nullopt;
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
      hold_progress(run, cut.count - classes.size(), cut.count);
      classes.fit(few_rows_, classes.size() > 12 ? 2 : 2 * few_steps, run);
      evidence[classes.size() - 1] = classes.evidence();
      if (classes.size() == 1) {
        return evidence;
      }
      classes.join(1, run);
    }
  }
  return {0};
}

} // namespace coppice::rock
