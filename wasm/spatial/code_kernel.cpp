// Counts the columns in which codes differ, 16 points to an instruction.
#include "base/hash.hpp"
#include "spatial/kernel.hpp"

#include <optional>

namespace coppice {
namespace {

constexpr std::uint8_t missing = 0;

/// Small codes keep bytes of their own. Others may share one, which can only lower a count.
std::uint8_t byte_of(double code) {
  if (std::isnan(code)) {
    return missing;
  }
  const bool is_small = code >= 0 && code < 255 && code == std::floor(code);
  return 1 + (is_small ? static_cast<std::uint8_t>(code) : hash_of({&code, 1}) % 255);
}

class CodeKernel final : public Kernel {
public:
  CodeKernel(const Layout& layout, Run& run)
      : columns_(layout.columns()), leaves_(columns_ * layout.tree.leaves()) {
    layout.for_leaves(run, [&](Index leaf) {
      for (Index slot = 0; slot < leaf_size; ++slot) {
        const auto row = layout.row(leaf, slot);
        for (std::size_t column = 0; column < columns_; ++column) {
          leaves_[leaf * columns_ + column][slot] = byte_of(row[column]);
        }
      }
    });
    if (layout.points->metric == Metric::gower) {
      present_.emplace(layout, run);
      tolerance.stretch = 1 + 0x1p-22;
    }
  }

  void to_leaf(Index leaf, Mask queries, Index other, Tile& tile) const override {
    const PerSlot<std::uint8_t>* own = &leaves_[leaf * columns_];
    const PerSlot<std::uint8_t>* theirs = &leaves_[other * columns_];
    for_slots(queries, [&](Index slot) {
      std::array<simd::I32, leaf_size / 4> totals{};
      // A byte can count 255 columns.
      for (std::size_t begin = 0; begin < columns_; begin += 255) {
        std::array<simd::U8, 2> counts{};
        for (std::size_t column = begin; column < std::min(begin + 255, columns_); ++column) {
          const simd::U8 code = simd::U8{} + own[column][slot];
          unrolled<2>([&](std::size_t half) {
            const auto x = simd::load<simd::U8>(&theirs[column][16 * half]);
            counts[half] += 1 + simd::as<simd::U8>((x == code) | (simd::min(x, code) == missing));
          });
        }
        unrolled<2>([&](std::size_t half) {
          const std::array<simd::I32, 4> wide = simd::widen(counts[half]);
          unrolled<4>([&](std::size_t i) { totals[4 * half + i] += wide[i]; });
        });
      }
      unrolled<leaf_size / 4>([&](std::size_t i) {
        simd::store(&tile[slot][4 * i], __builtin_convertvector(totals[i], simd::F32));
      });
      if (present_) {
        present_->divide(leaf * leaf_size + slot, other, tile[slot]);
      }
    });
  }

private:
  std::size_t columns_;
  Buffer<PerSlot<std::uint8_t>> leaves_;
  std::optional<PresentCounts> present_;
};

} // namespace

std::unique_ptr<Kernel> make_code_kernel(const Layout& layout, Run& run) {
  return std::make_unique<CodeKernel>(layout, run);
}

} // namespace coppice
