#include "cluster/rock/latent_classes.hpp"

#include <cmath>

namespace coppice::rock {
namespace {

using simd::F32;

/// A cluster this far behind the best, in log probability, takes no share of a row.
constexpr float negligible = 10;
/// Fitting stops at a step that gains less than this for each row.
constexpr double tolerance = 1e-3;

/// log(a (a + 1) ... (a + n - 1)), for any n >= 0. std::lgamma writes to a global.
double log_rising(double a, double n) {
  int sign = 0;
  return n == 0 ? 0 : lgamma_r(a + n, &sign) - lgamma_r(a, &sign);
}

} // namespace

bool LatentClasses::can_hold(const Items& items, Index clusters) {
  constexpr double most_entries = 4e6;
  constexpr Index most_clusters = 512;
  return items.count() > 0 && clusters <= most_clusters &&
         static_cast<double>(items.count()) * clusters <= most_entries;
}

LatentClasses::LatentClasses(const Items& items, const Sample& sample, const ItemRows& rows,
                             const Cut& cut)
    : items_(&items), clusters_(cut.count), width_((cut.count + 3) / 4) {
  Table counts((items.count() + 1) * width_);
  std::size_t row = 0;
  for (const Index member : sample.originals()) {
    if (const Index cluster = cut.cluster_of[member]; cluster != no_index) {
      for (const Index item : rows.row(row)) {
        counts[item * width_ + cluster / 4][cluster % 4] += rows.weights[row];
      }
      counts[items.count() * width_ + cluster / 4][cluster % 4] += rows.weights[row];
    }
    ++row;
  }
  logs_ = maximise(counts);
}

std::vector<double> LatentClasses::items_in_clusters(const Table& counts) const {
  std::vector<double> totals(clusters_);
  for (std::size_t item = 0; item < items_->count(); ++item) {
    for (Index cluster = 0; cluster < clusters_; ++cluster) {
      totals[cluster] += entry(counts, item, cluster);
    }
  }
  return totals;
}

// Each cluster also holds one average row, so that no item is impossible in it.
LatentClasses::Table LatentClasses::maximise(const Table& counts) const {
  const std::size_t last = items_->count();
  std::vector<double> log_totals = items_in_clusters(counts);
  double rows = 0;
  for (Index cluster = 0; cluster < clusters_; ++cluster) {
    log_totals[cluster] = std::log(log_totals[cluster] + items_->row_length());
    rows += entry(counts, last, cluster) + 1;
  }
  Table logs(counts.size(), simd::splat(-std::numeric_limits<float>::infinity()));
  for (std::size_t item = 0; item <= last; ++item) {
    const float prior = item < last ? items_->frequencies()[item] : 1;
    const float log_prior = std::log(prior);
    for (Index cluster = 0; cluster < clusters_; ++cluster) {
      const float count = entry(counts, item, cluster);
      logs[item * width_ + cluster / 4][cluster % 4] =
          (count == 0 ? log_prior : std::log(count + prior)) -
          static_cast<float>(item < last ? log_totals[cluster] : std::log(rows));
    }
  }
  return logs;
}

/// Writes the log probability of `row` in each cluster, and returns the best cluster.
Index LatentClasses::score(const Table& logs, std::span<const Index> row,
                           std::span<F32> scores) const {
  Index best = 0;
  float best_score = -std::numeric_limits<float>::infinity();
  for (std::size_t v = 0; v < width_; ++v) {
    F32 sum = logs[items_->count() * width_ + v];
    for (const Index item : row) {
      sum += logs[item * width_ + v];
    }
    scores[v] = sum;
    for (std::size_t lane = 0; lane < 4; ++lane) {
      best = sum[lane] > best_score ? static_cast<Index>(4 * v + lane) : best;
      best_score = std::max(best_score, sum[lane]);
    }
  }
  return best;
}

LatentClasses::Expectation LatentClasses::expect(const Table& logs, const ItemRows& rows) const {
  Expectation expected{Table(logs.size())};
  std::vector<F32> shares(width_);
  std::vector<bool> is_filled(clusters_);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto items = rows.row(row);
    const Index best = score(logs, items, shares);
    is_filled[best] = is_filled[best] || !items.empty();
    const float top = shares[best / 4][best % 4];
    float total = 0;
    for (F32& vector : shares) {
      for (std::size_t lane = 0; lane < 4; ++lane) {
        const float behind = top - vector[lane];
        vector[lane] = behind > negligible ? 0 : behind == 0 ? 1 : std::exp(-behind);
      }
      total += simd::sum(vector);
    }
    expected.log_likelihood += rows.weights[row] * (static_cast<double>(top) + std::log(total));
    for (std::size_t v = 0; v < width_; ++v) {
      if (simd::sum(shares[v]) > 0) {
        const F32 share = shares[v] * (rows.weights[row] / total);
        for (const Index item : items) {
          expected.counts[item * width_ + v] += share;
        }
        expected.counts[items_->count() * width_ + v] += share;
      }
    }
  }
  expected.fills_every_cluster = std::ranges::count(is_filled, false) == 0;
  return expected;
}

bool LatentClasses::fit(const ItemRows& rows, unsigned steps, Run& run) {
  expected_ = expect(logs_, rows);
  double total_weight = 0;
  for (const float weight : rows.weights) {
    total_weight += weight;
  }
  for (unsigned step = 0; step < steps; ++step) {
    run.report(static_cast<double>(step) / steps);
    Table logs = maximise(expected_.counts);
    Expectation next = expect(logs, rows);
    if (!next.fills_every_cluster) {
      break;
    }
    const double gain = next.log_likelihood - expected_.log_likelihood;
    logs_ = std::move(logs);
    expected_ = std::move(next);
    if (gain < tolerance * total_weight) {
      break;
    }
  }
  return expected_.fills_every_cluster;
}

double LatentClasses::evidence() const {
  const Table& counts = expected_.counts;
  const std::size_t last = items_->count();
  // In the likelihood, the fitted probability of the counts gives way to their marginal one.
  double evidence = expected_.log_likelihood;
  double rows = 0;
  const std::vector<double> totals = items_in_clusters(counts);
  for (Index cluster = 0; cluster < clusters_; ++cluster) {
    for (std::size_t item = 0; item <= last; ++item) {
      const double count = entry(counts, item, cluster);
      evidence += log_rising(item < last ? items_->frequencies()[item] : 1, count) -
                  count * entry(logs_, item, cluster);
    }
    evidence -= log_rising(items_->row_length(), totals[cluster]);
    rows += entry(counts, last, cluster);
  }
  return evidence - log_rising(clusters_, rows);
}

std::vector<Index> LatentClasses::label(Index point_count, Run& run) const {
  std::vector<Index> clusters(point_count);
  run.for_chunks(point_count, 2048, [&](std::size_t begin, std::size_t end, unsigned) {
    std::vector<Index> row;
    std::vector<F32> scores(width_);
    for (auto point = static_cast<Index>(begin); point < end; ++point) {
      row.clear();
      items_->append(point, row);
      clusters[point] = row.empty() ? no_index : score(logs_, row, scores);
    }
  });
  return clusters;
}

} // namespace coppice::rock
