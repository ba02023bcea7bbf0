#pragma once

#include "cluster/algorithm.hpp"

namespace coppice {

/// A tree edge, named by its rows in either order, that the user cut or restored by hand.
struct EdgeEdit {
  Index source;
  Index target;
  bool cut;
};

/// `result` after `edits`, in order, with its labels settled again.
///
/// Cutting an edge splits the cluster that holds it by the sides of the tree; rows that the tree
/// does not span take the side of the nearest row that it does. Restoring an edge joins the
/// clusters at its ends, and an end in no cluster joins the other. An edit that cannot apply is
/// counted in a notice. O(rows) an edit.
Result apply_edits(const Points& points, Result result, std::span<const EdgeEdit> edits, Run& run);

} // namespace coppice
