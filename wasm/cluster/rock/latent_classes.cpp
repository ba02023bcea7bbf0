#include "cluster/rock/latent_classes.hpp"

#include "base/sort.hpp"
#include "base/union_find.hpp"
#include "cluster/rock/quick_math.hpp"

#include <cmath>

namespace coppice::rock {
namespace {

using simd::F32;

/// This share of a cluster's items is taken to be drawn from the whole table. Real columns are not
/// independent, and without it a few that repeat one another decide everything.
constexpr float background = 0.3F;
/// Bounds on the share of strays, whose items are drawn evenly from all. A row that looks like one
/// shapes no cluster, so strays do not get one to themselves.
constexpr double fewest_strays = 0.01;
constexpr double most_strays = 0.15;
/// Fitting stops at a step that gains less than this for each row.
constexpr double tolerance = 1e-3;
constexpr float impossible = -std::numeric_limits<float>::infinity();

/// log(a (a + 1) ... (a + n - 1)), for any n >= 0. std::lgamma writes to a global.
double log_rising(double a, double n) {
  int sign = 0;
  return n == 0 ? 0 : lgamma_r(a + n, &sign) - lgamma_r(a, &sign);
}

} // namespace

bool LatentClasses::can_hold(const Items& items, Index clusters) {
  constexpr double most_entries = 4e6;

  return items.count() > 0 && clusters <= most_clusters &&
         static_cast<double>(items.count()) * clusters <= most_entries;
}

LatentClasses::LatentClasses(const Items& items, const Sample& sample, const ItemRows& rows,
                             const Cut& cut)
    : items_(&items), clusters_(cut.count) {
  Table& counts = last_.counts;
  counts.resize((items.count() + 1) * width());
  std::size_t row = 0;
  for (const Index member : sample.originals()) {
    if (const Index cluster = cut.cluster_of[member]; cluster != no_index) {
      F32 share{};
      share[cluster % 4] = rows.weights[row];
      for (const Index item : rows.row(row)) {
        counts[item * width() + cluster / 4] += share;
      }
      counts[items.count() * width() + cluster / 4] += share;
    }
    ++row;
  }
}

float LatentClasses::stray_share() const {
  return static_cast<float>(std::clamp(last_.stray_share, fewest_strays, most_strays));
}

/// A row for each question: how many answers each cluster holds.
LatentClasses::Table LatentClasses::totals(const Table& counts) const {
  Table sums(items_->answer_rates().size() * width());
  for (std::size_t item = 0; item < items_->count(); ++item) {
    for (std::size_t v = 0; v < width(); ++v) {
      sums[items_->question_of(item) * width() + v] += counts[item * width() + v];
    }
  }
  return sums;
}

/// How much likelier an item is in a cluster, which also holds one average row, than in the table.
/// The last division restores the slope that the background takes away.
F32 LatentClasses::log_odds(std::size_t item, F32 count, F32 total) const {
  const F32 expected = total * items_->share(item) + items_->frequencies()[item];
  const F32 odds = (count + items_->frequencies()[item]) / expected;
  return quick_log(background + (1 - background) * odds) * (1 / (1 - background));
}

LatentClasses::Table LatentClasses::maximise(const Table& counts) const {
  const Table sums = totals(counts);
  const std::size_t last = items_->count() * width();
  Table logs(counts.size());
  for (std::size_t item = 0; item < items_->count(); ++item) {
    for (std::size_t v = 0; v < width(); ++v) {
      logs[item * width() + v] =
          log_odds(item, counts[item * width() + v], sums[items_->question_of(item) * width() + v]);
    }
  }
  auto rows = static_cast<float>(clusters_);
  for (std::size_t v = 0; v < width(); ++v) {
    rows += simd::sum(counts[last + v]);
  }
  for (std::size_t v = 0; v < width(); ++v) {
    logs[last + v] = quick_log((counts[last + v] + 1) / rows * (1 - stray_share()));
  }
  for (std::size_t unused = clusters_; unused % 4 != 0; ++unused) {
    logs.back()[unused % 4] = impossible;
  }
  return logs;
}

/// Writes the log probability of `row` in each cluster, and returns the best cluster.
Index LatentClasses::score(const Table& logs, std::span<const Index> row,
                           std::span<F32> scores) const {
  const std::size_t stride = width();
  F32 tops = simd::splat(impossible);
  for (std::size_t v = 0; v < stride; ++v) {
    F32 sum = logs[items_->count() * stride + v];
#pragma unroll 4
    for (const Index item : row) {
      sum += logs[item * stride + v];
    }
    scores[v] = sum;
    tops = simd::max(tops, sum);
  }
  const float top = std::max({tops[0], tops[1], tops[2], tops[3]});
  for (Index v = 0;; ++v) {
    if (const unsigned lanes = simd::bits(simd::as<simd::I32>(scores[v] == top)); lanes != 0) {
      return 4 * v + std::countr_zero(lanes);
    }
  }
}

LatentClasses::Step LatentClasses::expect_some(const Table& logs, const ItemRows& rows,
                                               std::size_t begin, std::size_t end) const {
  const std::size_t stride = width();
  Step step{{}, Table((items_->count() + 1) * stride)};
  const auto log_stray_share = std::log(stray_share());
  Table shares(stride);
  for (std::size_t row = begin; row < end; ++row) {
    const auto items = rows.row(row);
    const Index best = score(logs, items, shares);
    if (!items.empty()) {
      step.filled[best] = true;
    }
    const float as_stray = log_stray_share + rows.oddities[row];
    const float top = std::max(shares[best / 4][best % 4], as_stray);
    const float stray = quick_exp(simd::splat(as_stray - top))[0];
    F32 sums{stray};
    for (F32& share : shares) {
      share = quick_exp(share - top);
      sums += share;
    }
    const float total = simd::sum(sums);
    step.log_likelihood += rows.weights[row] * (top + quick_log(simd::splat(total))[0]);
    step.rows += rows.weights[row];
    step.stray_share += rows.weights[row] * stray / total;
    for (std::size_t v = 0; v < stride; ++v) {
      if (simd::sum(shares[v]) > 0) {
        const F32 share = shares[v] * (rows.weights[row] / total);
#pragma unroll 4
        for (const Index item : items) {
          step.counts[item * stride + v] += share;
        }
        step.counts[items_->count() * stride + v] += share;
      }
    }
  }
  return step;
}

LatentClasses::Step LatentClasses::expect(Table logs, const ItemRows& rows, Run& run) const {
  // Each part has a table of its own, which must be small beside the work of filling it.
  const std::size_t count = std::clamp<std::size_t>(rows.items.size() / items_->count() / 16, 1, 8);
  std::vector<Step> parts(count);
  run.for_each(count, 1, [&](std::size_t i) {
    parts[i] = expect_some(logs, rows, rows.size() * i / count, rows.size() * (i + 1) / count);
  });
  Step step = std::move(parts[0]);
  for (const Step& part : std::span(parts).subspan(1)) {
    std::ranges::transform(step.counts, part.counts, step.counts.begin(), std::plus{});
    step.log_likelihood += part.log_likelihood;
    step.rows += part.rows;
    step.stray_share += part.stray_share;
    step.filled |= part.filled;
  }
  step.logs = std::move(logs);
  step.stray_share /= step.rows;
  return step;
}

void LatentClasses::fit(const ItemRows& rows, unsigned steps, Run& run) {
  last_ = expect(maximise(last_.counts), rows, run);
  for (unsigned step = 1; step < steps; ++step) {
    Step next = expect(maximise(last_.counts), rows, run);
    if (fills_every_cluster() && next.filled != last_.filled) {
      break;
    }
    const double gain = next.log_likelihood - last_.log_likelihood;
    last_ = std::move(next);
    if (std::abs(gain) < tolerance * last_.rows) {
      break;
    }
  }
}

/// The log-likelihood of four clusters' own rows, each joined with `other` unless that is no_index.
F32 LatentClasses::worth_with(Index other, std::size_t vector, const Table& totals) const {
  const auto joined = [&](const Table& table, std::size_t row) {
    return table[row * width() + vector] + (other == no_index ? 0 : entry(table, row, other));
  };
  const F32 rows = joined(last_.counts, items_->count());
  F32 worth = rows * quick_log(rows + 1);
  for (std::size_t item = 0; item < items_->count(); ++item) {
    if (const F32 count = joined(last_.counts, item); simd::sum(count) > 0) {
      worth += count * log_odds(item, count, joined(totals, items_->question_of(item)));
    }
  }
  return worth;
}

void LatentClasses::join(Index count, Run& run) {
  const Table sums = totals(last_.counts);
  Table alone(width());
  for (std::size_t v = 0; v < width(); ++v) {
    alone[v] = worth_with(no_index, v, sums);
  }
  std::vector<Keyed> losses(clusters_ * (clusters_ - 1) / 2);
  run.for_each(clusters_, 4, [&](Index b) {
    F32 together{};
    for (Index a = 0; a < b; ++a) {
      together = a % 4 == 0 ? worth_with(b, a / 4, sums) : together;
      losses[b * (b - 1) / 2 + a] = {
          ordered_bits(entry(alone, 0, a) + entry(alone, 0, b) - together[a % 4]), a, b};
    }
  });
  sort_keyed(losses, run);

  UnionFind sets(clusters_);
  std::vector<bool> is_taken(clusters_);
  Index left = clusters_;
  // Only the first pairs are looked at, so that a taken cluster's good pair is not made up for
  // by a bad one.
  for (const auto [loss, a, b] : std::span(losses).first(count)) {
    if (!is_taken[a] && !is_taken[b]) {
      is_taken[a] = is_taken[b] = true;
      sets.unite(a, b);
      --left;
    }
  }
  const std::vector<Index> renamed = std::move(sets).into_sets();
  const std::size_t new_width = (left + 3) / 4;
  Table counts((items_->count() + 1) * new_width);
  for (std::size_t row = 0; row <= items_->count(); ++row) {
    for (Index cluster = 0; cluster < clusters_; ++cluster) {
      counts[row * new_width + renamed[cluster] / 4][renamed[cluster] % 4] +=
          entry(last_.counts, row, cluster);
    }
  }
  clusters_ = left;
  last_.counts = std::move(counts);
}

double LatentClasses::evidence() const {
  const std::size_t last = items_->count();
  const Table sums = totals(last_.counts);
  // The entropy of the rows' shares, and the probability of the clusters' sizes.
  double shares = last_.log_likelihood;
  double rows = 0;
  for (Index cluster = 0; cluster < clusters_; ++cluster) {
    rows += entry(last_.counts, last, cluster);
    shares += log_rising(1, entry(last_.counts, last, cluster));
    for (std::size_t row = 0; row <= last; ++row) {
      shares -= entry(last_.counts, row, cluster) * entry(last_.logs, row, cluster);
    }
  }
  // A cluster is expected to be like so many average rows: few if clusters differ much.
  double best = -infinity;
  for (const double prior_rows : {1, 4, 16, 64, 256}) {
    double items = 0;
    for (Index cluster = 0; cluster < clusters_; ++cluster) {
      for (std::size_t question = 0; question < items_->answer_rates().size(); ++question) {
        items -= log_rising(prior_rows * items_->answer_rates()[question],
                            entry(sums, question, cluster));
      }
      for (std::size_t item = 0; item < last; ++item) {
        const double count = entry(last_.counts, item, cluster);
        const double frequency = items_->frequencies()[item];
        items += count == 0 ? 0
                            : log_rising(prior_rows * frequency, count) -
                                  count * std::log(items_->share(item));
      }
    }
    if (items < best) {
      break;
    }
    best = items;
  }
  return shares + rows * std::log(1 - stray_share()) - log_rising(clusters_, rows) + best;
}

std::vector<Index> LatentClasses::label(Index point_count, Run& run) const {
  std::vector<Index> clusters(point_count);
  run.for_chunks(point_count, 2048, [&](std::size_t begin, std::size_t end, unsigned) {
    std::vector<Index> row;
    Table scores(width());
    for (auto point = static_cast<Index>(begin); point < end; ++point) {
      row.clear();
      items_->append(point, row);
      clusters[point] = row.empty() ? no_index : score(last_.logs, row, scores);
    }
  });
  return clusters;
}

} // namespace coppice::rock
