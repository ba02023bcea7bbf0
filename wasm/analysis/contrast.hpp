#pragma once

#include <algorithm>
#include <cmath>

namespace coppice {

/// About the standard scale of a chance difference between shares of two groups of these sizes.
inline double chance_scale(double count, double other_count) {
  return std::sqrt(1 / count + 1 / other_count);
}

/// How strongly a trait sets a cluster apart, on one scale for numbers, categories and items. It is
/// the cluster's lead (its share of rows with the trait, less the others' share) over the least
/// lead worth telling, so that 1 or more is worth telling. That least lead is the 5% critical value
/// of Smirnov's two-sample test, kept between 0.1 (large clusters differ in everything) and 0.9 (a
/// single row can still be extreme). It is a filter, not a test: the data chose the clusters.
inline double strength_of(double lead, double count, double other_count) {
  if (count == 0 || other_count == 0) {
    return 0;
  }
  return lead / std::clamp(1.36 * chance_scale(count, other_count), 0.1, 0.9);
}

} // namespace coppice
