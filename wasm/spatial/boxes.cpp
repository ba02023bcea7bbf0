#include "spatial/boxes.hpp"

#include "metric/measures.hpp"

namespace coppice {

Boxes::Boxes(const Points& points, const LeafTree& tree, Run& run)
    : points_(&points), columns_(points.coordinates.columns), corners_(2 * columns_ * tree.nodes()),
      splits_(tree.nodes() / 2), origin_(columns_) {
  run.for_each(tree.leaves(), 1 + points.coordinates.grain() / leaf_size, [&](std::size_t leaf) {
    for (std::size_t column = 0; column < columns_; ++column) {
      double least = infinity;
      double most = -infinity;
      bool has_missing = false;
      for (Index slot = 0; slot < leaf_size; ++slot) {
        const double x = points.coordinates.values[tree.point_at(leaf, slot) * columns_ + column];
        least = simd::min(simd::splat(least), simd::splat(x))[0];
        most = simd::max(simd::splat(most), simd::splat(x))[0];
        has_missing |= std::isnan(x);
      }
      corner(tree.node_of(leaf), 0)[column] = has_missing ? -infinity : least;
      corner(tree.node_of(leaf), 1)[column] = has_missing ? infinity : most;
    }
  });
  tree.upwards([&](Index node, Index left, Index right) {
    double clearest = -infinity;
    for (Index column = 0; column < columns_; ++column) {
      const double from = corner(node, 0)[column] = std::min(low(left)[column], low(right)[column]);
      const double to = corner(node, 1)[column] = std::max(high(left)[column], high(right)[column]);
      // The column that was split is the one in which the children overlap least.
      const double apart = (low(right)[column] - high(left)[column]) / (to - from);
      if (apart > clearest) {
        clearest = apart;
        splits_[node] = {(low(right)[column] + high(left)[column]) / 2, column};
      }
    }
  });
}

double Boxes::key_across(const double* from, const double* to, Index node,
                         std::vector<double>& gaps) const {
  const std::size_t columns = columns_;
  gaps.resize(columns);
  const double* const box = corner(node, 0);
  double* const out = gaps.data();
  const auto gap = [&](auto values_at) {
    return simd::max(simd::F64{}, simd::max(values_at(from) - values_at(box + columns),
                                            values_at(box) - values_at(to)));
  };
  std::size_t column = 0;
  for (; column + 2 <= columns; column += 2) {
    simd::store(out + column,
                gap([=](const double* row) { return simd::load<simd::F64>(row + column); }));
  }
  if (column < columns) {
    out[column] = gap([=](const double* row) { return simd::splat(row[column]); })[0];
  }
  return with_measure(*points_, [&](const auto& measure) { return measure.key(gaps, origin_); });
}

double Boxes::diagonal_key(Index node) const {
  return with_measure(*points_,
                      [&](const auto& measure) { return measure.key(low(node), high(node)); });
}

} // namespace coppice
