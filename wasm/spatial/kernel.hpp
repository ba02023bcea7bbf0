#pragma once

#include "spatial/boxes.hpp"
#include "spatial/tolerance.hpp"

#include <memory>

namespace coppice {

/// Rough keys from each slot of one leaf to each slot of another.
using Tile = PerSlot<PerSlot<float>>;

/// The points in a form that is quick to compare, a leaf at a time.
class Kernel {
public:
  Kernel() = default;
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  /// Fills the rows of `tile` for the slots `queries` of `leaf`.
  virtual void to_leaf(Index leaf, Mask queries, Index other, Tile& tile) const = 0;
  /// At most every rough key between two leaves, for much less than it takes to find them.
  virtual float between(Index /*leaf*/, Index /*other*/) const { return 0; }

  Tolerance tolerance;
};

/// A kernel that can also measure to boxes, as a k-d tree needs.
class BoxKernel : public Kernel {
public:
  /// Rough keys from each slot of `leaf` to the nearest place in a node's box.
  virtual void to_box(Index leaf, Index node, PerSlot<float>& keys) const = 0;
  /// Rough keys from the box of a node to that of its sibling, of its parent's, and so on upwards.
  virtual void to_siblings(Index node, std::span<float> keys) const = 0;
};

/// What kernels are made from. `boxes` is null for points without columns.
struct Layout {
  const Points* points;
  LeafTree tree;
  std::unique_ptr<const Boxes> boxes;

  std::size_t columns() const { return points->coordinates.columns; }
  std::span<const double> row(Index leaf, Index slot) const {
    return points->coordinates.row(tree.point_at(leaf, slot));
  }
  /// Calls `body(leaf)` for each leaf, on all threads.
  template <class Body> void for_leaves(Run& run, Body body) const {
    run.for_each(tree.leaves(), 1 + points->coordinates.grain() / leaf_size, body);
  }

  /// The median of each column, over a sample.
  std::vector<double> centre() const;
  /// Whether a tolerance blurs so many leaves that most of the work would fall to true keys.
  bool is_blurred_by(const Tolerance& tolerance) const;
};

/// Floats, or doubles where those are too coarse: for norms and gower.
std::unique_ptr<BoxKernel> make_real_kernel(const Layout& layout, Run& run);
/// 16-bit dot products, for the Euclidean norm. Null where they are too coarse.
std::unique_ptr<Kernel> make_dot_kernel(const Layout& layout, Run& run);
/// A byte a code: for hamming, and for gower on categories alone.
std::unique_ptr<Kernel> make_code_kernel(const Layout& layout, Run& run);
/// Half a byte an item, for jaccard.
std::unique_ptr<Kernel> make_item_kernel(const Layout& layout, Run& run);
/// Reads precomputed distances.
std::unique_ptr<Kernel> make_table_kernel(const Layout& layout);

/// Gower's mean is over the columns that both rows have, which are no more than either has.
class PresentCounts {
public:
  PresentCounts(const Layout& layout, Run& run);
  /// Turns sums from `point` to the slots of `other` into means.
  void divide(Index point, Index other, PerSlot<float>& sums) const {
    const simd::F32 own = simd::splat(counts_[point / leaf_size][point % leaf_size]);
    for (std::size_t i = 0; i < leaf_size; i += 4) {
      simd::store(&sums[i], four(sums, i) / simd::min(own, four(counts_[other], i)));
    }
  }

private:
  Buffer<PerSlot<float>> counts_;
};

} // namespace coppice
