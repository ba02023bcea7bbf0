#pragma once

#include "cluster/rock/similarity.hpp"

namespace coppice::rock {

/// A value of theta that is worth trying, and the share of all pairs that it makes neighbours.
struct Candidate {
  double theta;
  double share;
};

/// Short decimals strictly between 0 and 1, ascending, at which the share falls by about a third
/// each time from 0.9. There is at least one.
std::vector<Candidate> candidate_thetas(const Similarity& similarity);

/// The greatest similarity of two members.
double closest_pair(const Similarity& similarity, Run& run);

} // namespace coppice::rock
