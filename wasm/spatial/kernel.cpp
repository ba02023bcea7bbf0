#include "spatial/kernel.hpp"

namespace coppice {

std::vector<double> Layout::centre() const {
  const std::vector<Index> sample = sample_points(*points, 63);
  std::vector<double> medians(columns());
  std::vector<double> values(sample.size());
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  for (std::size_t column = 0; column < columns(); ++column) {
    std::ranges::transform(sample, values.begin(),
                           [&](Index point) { return points->coordinates.row(point)[column]; });
    std::ranges::nth_element(values, middle);
    medians[column] = *middle;
  }
  return medians;
}

bool Layout::is_blurred_by(const Tolerance& tolerance) const {
  constexpr double sharp = 128;
  double blurred = 0;
  for (Index leaf = 0; leaf + 1 < tree.leaves(); ++leaf) {
    const double width = tolerance.length(boxes->diagonal_key(tree.node_of(leaf)));
    blurred += width * tolerance.scale < sharp * tolerance.slack(leaf * leaf_size) ? leaf_size : 0;
  }
  // At worst the blurred points are all in one spot, and every pair of them needs a true key.
  return blurred * blurred > 16.0 * points->size();
}

PresentCounts::PresentCounts(const Layout& layout, Run& run) : counts_(layout.tree.leaves()) {
  layout.for_leaves(run, [&](Index leaf) {
    for (Index slot = 0; slot < leaf_size; ++slot) {
      counts_[leaf][slot] = static_cast<float>(
          std::ranges::count_if(layout.row(leaf, slot), [](double x) { return !std::isnan(x); }));
    }
  });
}

} // namespace coppice
