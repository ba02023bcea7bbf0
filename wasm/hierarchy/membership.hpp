#pragma once

// How firmly each leaf of a condensed tree belongs. Copies can last down to weight 0, where density
// is infinite; the others are measured against the densest level that is not.

#include "hierarchy/condensed_tree.hpp"

namespace coppice {

/// From 0 for noise to 1 for a leaf that lasts as long as its cluster: scikit-learn's
/// `probabilities_`. `labels` are those of `selected_labels`.
std::vector<double> membership_strengths(const CondensedTree& tree, std::span<const Label> labels,
                                         Run& run);

/// From 0 at a peak of density towards 1 far from the nearest one: GLOSH, of Campello, Moulavi,
/// Zimek and Sander, 2015.
std::vector<double> outlier_scores(const CondensedTree& tree, Run& run);

} // namespace coppice
