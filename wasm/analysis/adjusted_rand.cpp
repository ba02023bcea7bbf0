#include "analysis/adjusted_rand.hpp"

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
  const auto weight = [&](std::size_t i) { return weights.empty() ? 1 : weights[i]; };
  std::vector<Index> in_a(static_cast<std::size_t>(std::max(std::ranges::max(a), 0)) + 1);
  std::vector<Index> in_b(static_cast<std::size_t>(std::max(std::ranges::max(b), 0)) + 1);

  // The items of each cluster of `a` are chained, so that no table of all cells is needed.
  std::vector<Index> first(in_a.size(), no_index);
  std::vector<Index> next(a.size());
  double total = 0;
  for (Index i = 0; i < a.size(); ++i) {
    if (a[i] >= 0 && b[i] >= 0) {
      in_a[a[i]] += weight(i);
      in_b[b[i]] += weight(i);
      total += weight(i);
      if (b[i] > 0) {
        next[i] = first[a[i]];
        first[a[i]] = i;
      }
    }
  }
  struct Cell {
    std::size_t row = 0;
    double count = 0;
  };
  std::vector<Cell> cells(in_b.size());
  double together = 0;
  for (std::size_t row = 1; row < first.size(); ++row) {
    for (Index i = first[row]; i != no_index; i = next[i]) {
      Cell& cell = cells[b[i]];
      const double before = cell.row == row ? cell.count : 0;
      together += before * weight(i) + pairs_among(weight(i));
      cell = {row, before + weight(i)};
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
