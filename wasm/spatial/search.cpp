#include "spatial/search.hpp"

namespace coppice {
namespace {

/// Beyond this, testing each query against a box rules out too little to pay.
constexpr std::size_t most_kd_columns = 12;

bool holds_only_codes(const Points& points) {
  return points.metric == Metric::hamming ||
         (points.metric == Metric::gower && std::ranges::count(points.categorical, 0) == 0);
}

bool has_whole_keys(const Points& points) {
  return points.metric == Metric::hamming ||
         (points.has_positions() && std::ranges::all_of(points.coordinates.values, [](double x) {
            return x == std::floor(x);
          }));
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
  // A leaf that spans two far groups has a box that is near everything between them.
  const auto key_from_strangers = [&](Index leaf) {
    const Index first = leaf * leaf_size;
    Mask slots = tree().members(leaf) & ~slots_equal(&groups.of_slot[first], groups.of_node[node]);
    double nearest = infinity;
    for (; slots != 0 && nearest > limit; slots &= slots - 1) {
      nearest =
          std::min(nearest, layout_.boxes->key_from(first + std::countr_zero(slots), node, gaps));
    }
    return nearest;
  };
  const auto visit = [&](const auto& self, Index other) {
    if (least <= limit || tree().is_empty(other) || groups.of_node[other] == groups.of_node[node]) {
      return;
    }
    const double key = layout_.boxes->key_between(node, other, gaps);
    const bool is_uniform = groups.of_node[other] != no_index;
    // With room to spare, the answer will serve later rounds too.
    const bool is_far = key >= least || key > (is_uniform ? limit : 8 * limit);
    if (!is_far && !tree().is_leaf(other)) {
      const Index nearer = layout_.boxes->nearer_child(other, node);
      self(self, nearer);
      self(self, nearer ^ 1U);
    } else if (key <= limit && !is_uniform) {
      least = std::min(least, key_from_strangers(tree().leaf_of(other)));
    } else {
      least = std::min(least, key);
    }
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
      kernel->tolerance.whole = has_whole_keys(points);
      return make_kd_search(std::move(layout), std::move(kernel));
    }
  }
  auto kernel = make_block_kernel(layout, run);
  kernel->tolerance.whole = has_whole_keys(points);
  return make_block_search(std::move(layout), std::move(kernel));
}

} // namespace coppice
