#pragma once

#include "cluster/rock/links.hpp"

namespace coppice::rock {

/// Two clusters joined, each named by its first member, `a < b`.
struct Merge {
  double goodness;
  Index a;
  Index b;
};

/// Merges the two clusters with the greatest goodness until no links remain, and returns the merges
/// in order. For sizes m and n, goodness = links / ((m + n)^e - m^e - n^e), where e = 1 + 2f and
/// f > 0. Ties go to the lowest `a`, then the lowest `b`. At most 65,535 members.
std::vector<Merge> merge_by_goodness(const BitRows& neighbours, double f, Run& run);

} // namespace coppice::rock
