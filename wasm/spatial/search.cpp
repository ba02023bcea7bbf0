#include "spatial/search.hpp"

namespace coppice {
namespace {

/// Beyond this, testing each query against a box rules out too little to pay.
constexpr std::size_t most_kd_columns = 12;

bool holds_only_codes(const Points& points) {
  return points.metric == Metric::hamming ||
         (points.metric == Metric::gower && std::ranges::count(points.categorical, 0) == 0);
}

std::unique_ptr<Kernel> make_block_kernel(const Layout& layout, Run& run) {
  const Metric metric = layout.points->metric;
  if (metric == Metric::jaccard) {
    return make_item_kernel(layout, run);
  }
  if (metric == Metric::precomputed) {
    return make_table_kernel(layout);
  }
  if (holds_only_codes(*layout.points)) {
    return make_code_kernel(layout, run);
  }
  if (metric != Metric::manhattan && metric != Metric::chebyshev && metric != Metric::gower) {
    if (auto kernel = make_dot_kernel(layout, run)) {
      return kernel;
    }
  }
  return make_real_kernel(layout, run);
}

} // namespace

double Search::clearance(Index node, const Groups& groups, double limit) const {
  double least = layout_.boxes ? infinity : 0;
  std::vector<double> gaps;
  const auto visit = [&](const auto& self, Index other) {
    if (least <= limit || tree().is_empty(other) || groups.of_node[other] == groups.of_node[node]) {
      return;
    }
    const double key = layout_.boxes->key_between(node, other, gaps);
    // With room to spare, the answer will serve later rounds too.
    if (key > 8 * limit || key >= least || tree().is_leaf(other) ||
        (key > limit && groups.of_node[other] != no_index)) {
      least = std::min(least, key);
      return;
    }
    const Index nearer = layout_.boxes->nearer_child(other, node);
    self(self, nearer);
    self(self, nearer ^ 1U);
  };
  climb(node, [&](Index other) { visit(visit, other); });
  return least <= limit ? 0 : least;
}

std::unique_ptr<Search> make_search(const Points& points, Run& run) {
  Layout layout{&points, LeafTree(points.size()), nullptr};
  if (points.has_columns()) {
    layout.boxes = std::make_unique<Boxes>(points, layout.tree, run);
    if (layout.columns() <= most_kd_columns && !holds_only_codes(points)) {
      auto kernel = make_real_kernel(layout, run);
      return make_kd_search(std::move(layout), std::move(kernel));
    }
  }
  auto kernel = make_block_kernel(layout, run);
  return make_block_search(std::move(layout), std::move(kernel));
}

} // namespace coppice
