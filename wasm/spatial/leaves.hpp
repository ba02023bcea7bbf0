#pragma once

// Searches work on a whole leaf of points at once. A point's place in its leaf is its slot.

#include "base/simd.hpp"
#include "metric/spatial_order.hpp"

namespace coppice {

/// A set of slots.
using Mask = std::uint32_t;
template <class T> using PerSlot = std::array<T, leaf_size>;

inline Mask bit(Index slot) { return Mask{1} << slot; }

template <class Body> void for_slots(Mask slots, Body body) {
  for (; slots != 0; slots &= slots - 1) {
    body(static_cast<Index>(std::countr_zero(slots)));
  }
}

/// Removes the first and the last of some slots, which may be the same one, and returns them.
inline std::array<Index, 2> take_two(Mask& slots) {
  const auto first = static_cast<Index>(std::countr_zero(slots));
  const auto last = static_cast<Index>(std::bit_width(slots) - 1);
  slots &= ~(bit(first) | bit(last));
  return {first, last};
}

/// Calls `body(i)` for each i below `count`, unrolled, so that arrays of vectors stay in registers.
template <std::size_t count, class Body> [[gnu::always_inline]] inline void unrolled(Body body) {
#pragma clang loop unroll(full)
  for (std::size_t i = 0; i < count; ++i) {
    body(i);
  }
}

/// The slots that pass `test(first)`, which compares the four from `first`.
template <class Test> [[gnu::always_inline]] inline Mask slots_where(Test test) {
  return simd::bits(test(0), test(4), test(8), test(12)) |
         simd::bits(test(16), test(20), test(24), test(28)) << 16U;
}

inline simd::F32 four(const PerSlot<float>& values, std::size_t first) {
  return simd::load<simd::F32>(&values[first]);
}

template <class Pick>
[[gnu::always_inline]] inline float pick_of(const PerSlot<float>& keys, Pick pick) {
  simd::F32 best = four(keys, 0);
  unrolled<leaf_size / 4 - 1>([&](std::size_t i) { best = pick(best, four(keys, 4 * i + 4)); });
  best = pick(best, __builtin_shufflevector(best, best, 2, 3, 0, 1));
  return pick(best, __builtin_shufflevector(best, best, 1, 0, 3, 2))[0];
}
inline float least_of(const PerSlot<float>& keys) { return pick_of(keys, simd::min<simd::F32>); }
inline float greatest_of(const PerSlot<float>& keys) { return pick_of(keys, simd::max<simd::F32>); }

/// Sets `counts` to a byte for each slot, or adds those to it.
[[gnu::always_inline]] inline void put_counts(std::array<simd::U8, 2> bytes, bool adds,
                                              PerSlot<float>& counts) {
  const auto put = [&](auto combine) {
    unrolled<2>([&](std::size_t half) {
      const std::array<simd::I32, 4> wide = simd::widen(bytes[half]);
      unrolled<4>([&](std::size_t i) {
        const std::size_t first = 16 * half + 4 * i;
        simd::store(&counts[first], combine(first, simd::small_to_float(wide[i])));
      });
    });
  };
  if (adds) {
    put([&](std::size_t first, simd::F32 more) { return four(counts, first) + more; });
  } else {
    put([](std::size_t, simd::F32 all) { return all; });
  }
}

inline Mask slots_below(const PerSlot<float>& values, float limit) {
  return slots_where([&](std::size_t i) { return four(values, i) < limit; });
}

inline Mask slots_equal(const Index* values, Index value) {
  return slots_where([&](std::size_t i) { return simd::load<simd::U32>(values + i) == value; });
}

/// The complete binary tree over the leaves. The root is node 1, and node i has the children 2i and
/// 2i + 1. Nodes past the last leaf are empty.
class LeafTree {
public:
  explicit LeafTree(Index points)
      : points_(points), leaves_((points + leaf_size - 1) / leaf_size),
        first_leaf_node_(std::bit_ceil(leaves_)) {}

  Index leaves() const { return leaves_; }
  /// The number of points, rounded up to whole leaves.
  Index slots() const { return leaves_ * leaf_size; }
  /// One more than the highest node.
  Index nodes() const { return 2 * first_leaf_node_; }

  Index node_of(Index leaf) const { return first_leaf_node_ + leaf; }
  Index leaf_of(Index node) const { return node - first_leaf_node_; }
  bool is_leaf(Index node) const { return node >= first_leaf_node_; }
  /// The leaves under a node, from the first to one past the last.
  std::pair<Index, Index> leaves_under(Index node) const {
    const int height = std::countl_zero(node) - std::countl_zero(first_leaf_node_);
    return {leaf_of(node << height), std::min(leaf_of((node + 1) << height), leaves_)};
  }
  bool is_empty(Index node) const { return leaves_under(node).first >= leaves_; }

  Mask members(Index leaf) const {
    return ~Mask{0} >> (leaf + 1 == leaves_ ? slots() - points_ : 0);
  }
  /// The spare slots of the last leaf repeat the last point.
  Index point_at(Index leaf, Index slot) const {
    return std::min(leaf * leaf_size + slot, points_ - 1);
  }

  /// Calls `join(node, left, right)` for each inner node, children first. An only child is both.
  template <class Join> void upwards(Join join) const {
    for (Index node = first_leaf_node_ - 1; node > 0; --node) {
      if (!is_empty(node)) {
        join(node, 2 * node, is_empty(2 * node + 1) ? 2 * node : 2 * node + 1);
      }
    }
  }

private:
  Index points_;
  Index leaves_;
  Index first_leaf_node_;
};

} // namespace coppice
