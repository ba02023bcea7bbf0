// Kernels for points without columns, which take one pair at a time.
#include "metric/item_bits.hpp"
#include "spatial/kernel.hpp"

namespace coppice {
namespace {

template <class Rough> class PairKernel final : public Kernel {
public:
  PairKernel(LeafTree tree, double scale, Rough rough) : tree_(tree), rough_(std::move(rough)) {
    tolerance = {false, scale, 1 + 0x1p-22, Buffer<float>(tree.slots())};
    // For distances too small for a float.
    std::ranges::fill(tolerance.slacks, 0x1p-120F);
  }

  void to_leaf(Index leaf, Mask queries, Index other, Tile& tile) const override {
    for_slots(queries, [&](Index slot) {
      const Index point = tree_.point_at(leaf, slot);
      for (Index theirs = 0; theirs < leaf_size; ++theirs) {
        tile[slot][theirs] = rough_(tolerance, point, tree_.point_at(other, theirs));
      }
    });
  }

private:
  LeafTree tree_;
  Rough rough_;
};

template <class Rough>
std::unique_ptr<Kernel> pair_kernel(const Layout& layout, double scale, Rough rough) {
  return std::make_unique<PairKernel<Rough>>(layout.tree, scale, std::move(rough));
}

} // namespace

std::unique_ptr<Kernel> make_item_kernel(const Layout& layout) {
  ItemBits packed = pack_items(layout.points->coordinates, layout.points->item_count);
  return pair_kernel(layout, 1, [sets = std::move(packed)](const Tolerance&, Index a, Index b) {
    const auto common = static_cast<std::int32_t>(sets.common(a, b));
    const auto either = static_cast<std::int32_t>(sets.sizes[a] + sets.sizes[b]) - common;
    return static_cast<float>(either - common) / static_cast<float>(either);
  });
}

std::unique_ptr<Kernel> make_table_kernel(const Layout& layout) {
  const Matrix& table = layout.points->coordinates;
  const double usual = std::clamp(table.row(0).back(), 0x1p-900, 0x1p900);
  return pair_kernel(layout, std::ldexp(1.0, -std::ilogb(usual)),
                     [&table](const Tolerance& tolerance, Index a, Index b) {
                       return tolerance.rough(table.row(a)[b]);
                     });
}

} // namespace coppice
