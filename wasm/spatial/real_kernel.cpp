#include "metric/measures.hpp"
#include "spatial/kernel.hpp"

#include <optional>

namespace coppice {
namespace {

template <Norm norm> struct NormSum {
  static constexpr bool squared = norm == Norm::l2;
  template <class Vector> static Vector add(Vector key, Vector difference) {
    return accumulate<norm>(key, difference);
  }
};

struct GowerSum {
  static constexpr bool squared = false;
  /// A difference with a missing value is NaN, which `max` turns into 0.
  template <class Vector> static Vector add(Vector key, Vector difference) {
    return key + simd::min(simd::max(Vector{}, simd::abs(difference)), Vector{} + 1);
  }
};

/// How coordinates are moved and scaled to suit floats.
struct Frame {
  std::vector<double> centre;
  double scale = 1;
};

/// Most points get a size of about 2^20, which leaves room for squares on both sides.
Frame frame_of(const Layout& layout) {
  Frame frame{layout.centre()};
  std::vector<double> sizes;
  for (const Index point : sample_points(*layout.points, 63)) {
    sizes.push_back(
        NormMeasure<Norm::max>::key(layout.points->coordinates.row(point), frame.centre));
  }
  std::ranges::sort(sizes);
  const double usual = sizes[sizes.size() * 3 / 4];
  frame.scale = usual == 0 ? 1 : std::ldexp(1.0, std::min(20 - std::ilogb(usual), 400));
  return frame;
}

/// Each leaf is stored column by column.
template <class Real, class Sum> class RealKernel final : public BoxKernel {
  using Vector = decltype(simd::splat(Real{}));
  static constexpr bool is_gower = std::is_same_v<Sum, GowerSum>;
  static constexpr bool is_float = std::is_same_v<Real, float>;

public:
  RealKernel(const Layout& layout, const Frame& frame, Run& run)
      : columns_(layout.columns()), leaves_(columns_ * layout.tree.leaves()),
        boxes_(columns_ * layout.tree.nodes()) {
    // Bringing far points nearer never lengthens a distance.
    const auto place = [&](double x, std::size_t column) {
      const double moved = (x - frame.centre[column]) * frame.scale;
      return static_cast<Real>(std::clamp(moved, -0x1p50, 0x1p50));
    };
    tolerance = {Sum::squared, frame.scale, 1 + static_cast<double>(columns_ + 8) * 0x1p-23,
                 Buffer<float>(layout.tree.slots())};
    layout.for_leaves(run, [&](Index leaf) {
      for (Index slot = 0; slot < leaf_size; ++slot) {
        const Row row = layout.row(leaf, slot);
        for (std::size_t column = 0; column < columns_; ++column) {
          leaves_[leaf * columns_ + column][slot] = place(row[column], column);
        }
      }
      set_slacks(leaf);
    });
    run.for_each(layout.tree.nodes() - 1, layout.points->coordinates.grain(), [&](std::size_t i) {
      const auto node = static_cast<Index>(i + 1);
      const bool is_empty = layout.tree.is_empty(node);
      for (std::size_t column = 0; column < columns_; ++column) {
        boxes_[node * columns_ + column] =
            is_empty ? Interval{}
                     : Interval{place(layout.boxes->low(node)[column], column),
                                place(layout.boxes->high(node)[column], column)};
      }
    });
    if constexpr (is_gower) {
      present_.emplace(layout, run);
    }
  }

  void to_leaf(Index leaf, Mask queries, Index other, Tile& tile) const override {
    const PerSlot<Real>* own = &leaves_[leaf * columns_];
    for_slots(queries, [&](Index slot) {
      sum_columns(other, tile[slot], [&](std::size_t column) {
        return [query = simd::splat(own[column][slot])](Vector x) { return x - query; };
      });
      if constexpr (is_gower) {
        present_->divide(leaf * leaf_size + slot, other, tile[slot]);
      }
    });
  }

  void to_box(Index leaf, Index node, PerSlot<float>& keys) const override {
    const Interval* box = &boxes_[node * columns_];
    sum_columns(leaf, keys, [&](std::size_t column) {
      return [low = simd::splat(box[column].low), high = simd::splat(box[column].high)](Vector x) {
        return x - simd::min(simd::max(x, low), high);
      };
    });
    if constexpr (is_gower) {
      for (float& key : keys) {
        key /= static_cast<float>(columns_);
      }
    }
  }

  void to_siblings(Index node, std::span<float> keys) const override {
    const std::size_t columns = columns_;
    const Interval* const own = &boxes_[node * columns];
    for (float& key : keys) {
      const Interval* const box = &boxes_[(node ^ 1U) * columns];
      Vector sum{};
      std::size_t column = 0;
      do {
        const Vector gap = simd::max(simd::splat(own[column].low - box[column].high),
                                     simd::splat(box[column].low - own[column].high));
        sum = Sum::add(sum, simd::max(gap, Vector{}));
      } while (++column < columns);
      key = static_cast<float>(sum[0]) / (is_gower ? static_cast<float>(columns) : 1);
      node /= 2;
    }
  }

private:
  struct Interval {
    Real low, high;
  };

  /// `in_column(column)` gives the function from a vector of the leaf's values to differences.
  template <class InColumn>
  [[gnu::always_inline]] void sum_columns(Index leaf, PerSlot<float>& keys,
                                          InColumn in_column) const {
    constexpr std::size_t lanes = sizeof(Vector) / sizeof(Real);
    constexpr std::size_t registers = 8;
    const std::size_t columns = columns_;
    const PerSlot<Real>* values = &leaves_[leaf * columns];
    for (std::size_t first = 0; first < leaf_size; first += lanes * registers) {
      std::array<Vector, registers> sums{};
      std::size_t column = 0;
      do {
        const auto difference = in_column(column);
        unrolled<registers>([&](std::size_t i) {
          const auto x = simd::load<Vector>(&values[column][first + i * lanes]);
          sums[i] = Sum::add(sums[i], difference(x));
        });
      } while (++column < columns);
      unrolled<registers * lanes / 4>([&](std::size_t i) {
        if constexpr (is_float) {
          simd::store(&keys[4 * i], sums[i]);
        } else {
          simd::store(&keys[first + 4 * i], simd::narrow(sums[2 * i], sums[2 * i + 1]));
        }
      });
    }
  }

  /// Rounding moves a point by half an epsilon of its size, and one nearby as far. The constant
  /// covers squares that are too small for a float.
  void set_slacks(Index leaf) {
    PerSlot<float> sizes{};
    sum_columns(leaf, sizes, [](std::size_t) { return [](Vector x) { return x; }; });
    for (Index slot = 0; slot < leaf_size; ++slot) {
      const double size = is_gower ? 1 : tolerance.length(sizes[slot]) * tolerance.stretch;
      tolerance.slacks[leaf * leaf_size + slot] =
          static_cast<float>(size * 1.01 * std::numeric_limits<Real>::epsilon() + 0x1p-55);
    }
  }

  std::size_t columns_;
  Buffer<PerSlot<Real>> leaves_;
  Buffer<Interval> boxes_;
  std::optional<PresentCounts> present_;
};

template <Norm norm> std::unique_ptr<BoxKernel> make_norm_kernel(const Layout& layout, Run& run) {
  const Frame frame = frame_of(layout);
  if (auto floats = std::make_unique<RealKernel<float, NormSum<norm>>>(layout, frame, run);
      !layout.is_blurred_by(floats->tolerance)) {
    return floats;
  }
  return std::make_unique<RealKernel<double, NormSum<norm>>>(layout, frame, run);
}

} // namespace

std::unique_ptr<BoxKernel> make_real_kernel(const Layout& layout, Run& run) {
  switch (layout.points->metric) {
  case Metric::gower:
    return std::make_unique<RealKernel<float, GowerSum>>(
        layout, Frame{std::vector<double>(layout.columns())}, run);
  case Metric::manhattan:
    return make_norm_kernel<Norm::l1>(layout, run);
  case Metric::chebyshev:
    return make_norm_kernel<Norm::max>(layout, run);
  default:
    return make_norm_kernel<Norm::l2>(layout, run);
  }
}

} // namespace coppice
