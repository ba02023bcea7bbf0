// Reads precomputed distances.
#include "spatial/kernel.hpp"

namespace coppice {
namespace {

class TableKernel final : public Kernel {
public:
  explicit TableKernel(const Layout& layout)
      : tree_(layout.tree), table_(&layout.points->coordinates) {
    const double usual = std::clamp(table_->row(0).back(), 0x1p-900, 0x1p900);
    tolerance = {false, std::ldexp(1.0, -std::ilogb(usual)), 1 + 0x1p-22,
                 Buffer<float>(tree_.slots())};
    // For distances too small for a float.
    std::ranges::fill(tolerance.slacks, 0x1p-120F);
  }

  void to_leaf(Index leaf, Mask queries, Index other, Tile& tile) const override {
    for_slots(queries, [&](Index slot) {
      const auto distances = table_->row(tree_.point_at(leaf, slot));
      for (Index theirs = 0; theirs < leaf_size; ++theirs) {
        tile[slot][theirs] = tolerance.rough(distances[tree_.point_at(other, theirs)]);
      }
    });
  }

private:
  LeafTree tree_;
  const Matrix* table_;
};

} // namespace

std::unique_ptr<Kernel> make_table_kernel(const Layout& layout) {
  return std::make_unique<TableKernel>(layout);
}

} // namespace coppice
