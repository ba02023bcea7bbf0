#include "analysis/adjusted_rand.hpp"

#include "analysis/cluster_range.hpp"

#include <algorithm>
#include <vector>

namespace coppice {
namespace {

double pairs_among(double count) { return count * (count - 1) / 2; }

/// The pairs within each label but 0.
double pairs_within(std::span<const Index> counts) {
  double pairs = 0;
  for (const Index count : counts.subspan(1)) {
    pairs += pairs_among(count);
  }
  return pairs;
}

} // namespace

double adjusted_rand(std::span<const Label> a, std::span<const Label> b,
                     std::span<const Index> weights) {
  if (a.empty()) {
    return 1;
  }

  std::vector<Index> in_a(static_cast<std::size_t>(std::max(std::ranges::max(a), 0)) + 1);
  std::vector<Index> in_b(static_cast<std::size_t>(std::max(std::ranges::max(b), 0)) + 1);

  // Runs of items with the same labels are filed under their cluster of `a`, so that no table of
  // all cells is needed.
  struct Stretch {
    Label label;
    Index weight;
  };
  std::vector<Stretch> stretches;
  std::vector<Label> rows;
  double total = 0;
  for (std::size_t i = 0, end = 0; i < a.size(); i = end) {
    Index weight = 0;
    for (; end < a.size() && a[end] == a[i] && b[end] == b[i]; ++end) {
      weight += weights.empty() ? 1 : weights[end];
    }
    if (a[i] >= 0 && b[i] >= 0) {
      in_a[a[i]] += weight;
      in_b[b[i]] += weight;
      total += weight;
      if (b[i] > 0) {
        stretches.push_back({b[i], weight});
        rows.push_back(a[i]);
      }
    }
  }

  struct Cell {
    std::size_t row = 0;
    double count = 0;
  };
  std::vector<Cell> cells(in_b.size());
  double together = 0;
  const Members by_row(rows, {0, static_cast<Index>(in_a.size())});
  for (Index row = 1; row < in_a.size(); ++row) {
    for (const Index i : by_row.of(row)) {
      const double weight = stretches[i].weight;
      Cell& cell = cells[stretches[i].label];
      const double before = cell.row == row ? cell.count : 0;
      together += before * weight + pairs_among(weight);
      cell = {row, before + weight};
    }
  }

  const double pairs_a = pairs_within(in_a);
  const double pairs_b = pairs_within(in_b);
  if (pairs_a == together && pairs_b == together) {
    return 1;
  }
  const double by_chance = pairs_a * pairs_b / pairs_among(total);
  return (together - by_chance) / ((pairs_a + pairs_b) / 2 - by_chance);
}

} // namespace coppice
