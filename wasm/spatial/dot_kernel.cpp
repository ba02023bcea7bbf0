// |a - b|^2 = |a|^2 + |b|^2 - 2 a.b, exactly, on coordinates rounded to 16-bit integers.
#include "metric/measures.hpp"
#include "spatial/kernel.hpp"

namespace coppice {
namespace {

/// The square of twice this still fits in 31 bits.
constexpr double largest_radius = 23000;

class DotKernel final : public Kernel {
  /// One instruction multiplies and adds two neighbouring columns.
  using Pair = std::array<std::int16_t, 2>;

public:
  DotKernel(const Layout& layout, Run& run)
      : pairs_((layout.columns() + 1) / 2), leaves_(pairs_ * layout.tree.leaves()),
        squares_(layout.tree.leaves()), centres_(leaves_.size()) {
    const std::vector<double> centre = layout.centre();
    const Buffer<float> errors(layout.tree.slots());
    const double room = largest_radius - std::sqrt(static_cast<double>(layout.columns()));
    const double scale = room / std::max(radius_about(centre, layout, run), 0x1p-400);
    layout.for_leaves(run, [&](Index leaf) {
      for (Index slot = 0; slot < leaf_size; ++slot) {
        const Row row = layout.row(leaf, slot);
        double square = 0;
        double error = 0;
        leaves_[(leaf + 1) * pairs_ - 1][slot] = {};
        for (std::size_t column = 0; column < row.size(); ++column) {
          const double exact = (row[column] - centre[column]) * scale;
          const double whole = std::nearbyint(exact);
          leaves_[leaf * pairs_ + column / 2][slot][column % 2] = static_cast<std::int16_t>(whole);
          square += whole * whole;
          error += (whole - exact) * (whole - exact);
        }
        squares_[leaf][slot] = static_cast<std::int32_t>(square);
        errors[leaf * leaf_size + slot] = static_cast<float>(std::sqrt(error));
      }
      for (std::size_t pair = leaf * pairs_; pair < (leaf + 1) * pairs_; ++pair) {
        centres_[pair] = half_mean(leaves_[pair]);
      }
    });
    tolerance = {true, scale, 1 + 0x1p-20, Buffer<float>(errors.size())};
    std::ranges::transform(
        errors, tolerance.slacks.begin(),
        [worst = std::ranges::max(errors)](float own) { return (own + worst) * 1.001F + 1e-6F; });
  }

  void to_leaf(Index leaf, Mask queries, Index other, Tile& tile) const override {
    while (queries != 0) {
      const std::array<Index, 2> slots = take_two(queries);
      to_half(leaf, slots, other, 0, tile);
      to_half(leaf, slots, other, leaf_size / 2, tile);
    }
  }

  /// The gap between the two leaves' shadows on the line through their centres. In many columns a
  /// leaf is far thinner along any one line than its box or its ball.
  float between(Index leaf, Index other) const override {
    const auto along = [&](std::size_t pair) {
      return spread(centres_[other * pairs_ + pair]) - spread(centres_[leaf * pairs_ + pair]);
    };
    simd::I32 square{};
    for (std::size_t pair = 0; pair < pairs_; ++pair) {
      square += simd::dot(along(pair), along(pair));
    }
    const auto shadow = [&](Index of) {
      std::array<simd::I32, leaf_size / 4> dots{};
      for (std::size_t pair = 0; pair < pairs_; ++pair) {
        const Pair* points = leaves_[of * pairs_ + pair].data();
        unrolled<leaf_size / 4>([&, line = along(pair)](std::size_t i) {
          dots[i] += simd::dot(simd::load<simd::I16>(points + 4 * i), line);
        });
      }
      return std::bit_cast<PerSlot<std::int32_t>>(dots);
    };
    const double gap = std::ranges::min(shadow(other)) - std::ranges::max(shadow(leaf));
    return gap > 0 ? static_cast<float>(gap * gap / square[0]) : 0;
  }

private:
  /// Halved, so that the difference of two fits.
  static Pair half_mean(const PerSlot<Pair>& values) {
    std::array<std::int32_t, 2> sums{};
    for (const Pair& value : values) {
      sums = {sums[0] + value[0], sums[1] + value[1]};
    }
    constexpr auto count = static_cast<std::int32_t>(2 * leaf_size);
    return {static_cast<std::int16_t>(sums[0] / count), static_cast<std::int16_t>(sums[1] / count)};
  }

  static simd::I16 spread(Pair pair) {
    return simd::as<simd::I16>(simd::splat(std::bit_cast<std::int32_t>(pair)));
  }

  static double radius_about(Row centre, const Layout& layout, Run& run) {
    std::vector<double> farthest(layout.tree.leaves());
    layout.for_leaves(run, [&](Index leaf) {
      for (Index slot = 0; slot < leaf_size; ++slot) {
        farthest[leaf] =
            std::max(farthest[leaf], NormMeasure<Norm::l2>::key(layout.row(leaf, slot), centre));
      }
    });
    return std::sqrt(std::ranges::max(farthest));
  }

  /// Two queries against 16 points: as many sums as there are registers to spare.
  void to_half(Index leaf, std::array<Index, 2> slots, Index other, Index first, Tile& tile) const {
    std::array<std::array<simd::I32, 4>, 2> dots{};
    const PerSlot<Pair>* own = &leaves_[leaf * pairs_];
    const PerSlot<Pair>* theirs = &leaves_[other * pairs_];
    const PerSlot<Pair>* const end = theirs + pairs_;
    do {
      const std::array both{spread((*own)[slots[0]]), spread((*own)[slots[1]])};
      const Pair* points = &(*theirs)[first];
      unrolled<4>([&](std::size_t i) {
        const auto x = simd::load<simd::I16>(points + 4 * i);
        dots[0][i] += simd::dot(x, both[0]);
        dots[1][i] += simd::dot(x, both[1]);
      });
      ++own;
    } while (++theirs != end);
    unrolled<2>([&](std::size_t q) {
      unrolled<4>([&](std::size_t i) {
        const simd::I32 keys = simd::load<simd::I32>(&squares_[other][first + 4 * i]) +
                               squares_[leaf][slots[q]] - dots[q][i] - dots[q][i];
        simd::store(&tile[slots[q]][first + 4 * i], __builtin_convertvector(keys, simd::F32));
      });
    });
  }

  std::size_t pairs_;
  Buffer<PerSlot<Pair>> leaves_;
  Buffer<PerSlot<std::int32_t>> squares_;
  Buffer<Pair> centres_;
};

} // namespace

std::unique_ptr<Kernel> make_dot_kernel(const Layout& layout, Run& run) {
  auto kernel = std::make_unique<DotKernel>(layout, run);
  return layout.is_blurred_by(kernel->tolerance) ? nullptr : std::move(kernel);
}

} // namespace coppice
