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
      : columns_(layout.columns()), leaves_(columns_ * layout.tree.leaves()),
        flags_(leaves_.size()), leaf_flags_(leaves_.size()), has_gaps_(layout.tree.leaves()) {
    layout.for_leaves(run, [&](Index leaf) {
      for (Index slot = 0; slot < leaf_size; ++slot) {
        const auto row = layout.row(leaf, slot);
        for (std::size_t column = 0; column < columns_; ++column) {
          const std::size_t at = leaf * columns_ + column;
          const std::uint8_t code = leaves_[at][slot] = byte_of(row[column]);
          has_gaps_[leaf] |= static_cast<std::uint8_t>(code == missing);
          leaf_flags_[at] |= flags_[at][slot] = code == missing ? 0xff : 1U << (code % 8U);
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
      const auto count_unless = [&](auto agree) {
        count_failures(tile[slot], [&](std::size_t column, std::size_t half) {
          return agree(simd::load<simd::U8>(&theirs[column][16 * half]),
                       simd::U8{} + own[column][slot]);
        });
      };
      if (has_gaps_[leaf] == 0 && has_gaps_[other] == 0) {
        count_unless([](simd::U8 a, simd::U8 b) { return a == b; });
      } else {
        count_unless([](simd::U8 a, simd::U8 b) { return simd::min(simd::min(a, b), a ^ b) == 0; });
      }
      if (present_) {
        present_->divide(leaf * leaf_size + slot, other, tile[slot]);
      }
    });
  }

  /// A point differs from a whole leaf in each column where none there has its code.
  float between(Index leaf, Index other) const override {
    const PerSlot<std::uint8_t>* own = &flags_[leaf * columns_];
    const std::uint8_t* theirs = &leaf_flags_[other * columns_];
    PerSlot<float> counts;
    count_failures(counts, [&](std::size_t column, std::size_t half) {
      return (simd::load<simd::U8>(&own[column][16 * half]) & theirs[column]) != 0;
    });
    return least_of(counts) / (present_ ? static_cast<float>(columns_) : 1);
  }

private:
  /// For each slot, the number of columns in which `test(column, half of the leaf)` fails.
  template <class Test> void count_failures(PerSlot<float>& counts, Test test) const {
    std::array<simd::I32, leaf_size / 4> totals;
    totals.fill(simd::splat(static_cast<std::int32_t>(columns_)));
    // A byte can count 255 columns.
    for (std::size_t begin = 0; begin < columns_; begin += 255) {
      std::array<simd::U8, 2> bytes{};
#pragma clang loop unroll_count(2)
      for (std::size_t column = begin, end = std::min(begin + 255, columns_); column < end;
           ++column) {
        unrolled<2>(
            [&](std::size_t half) { bytes[half] -= simd::as<simd::U8>(test(column, half)); });
      }
      unrolled<2>([&](std::size_t half) {
        const std::array<simd::I32, 4> wide = simd::widen(bytes[half]);
        unrolled<4>([&](std::size_t i) { totals[4 * half + i] -= wide[i]; });
      });
    }
    unrolled<leaf_size / 4>([&](std::size_t i) {
      simd::store(&counts[4 * i], __builtin_convertvector(totals[i], simd::F32));
    });
  }

  std::size_t columns_;
  Buffer<PerSlot<std::uint8_t>> leaves_;
  /// Each code as one of eight bits, and those of a whole leaf together.
  Buffer<PerSlot<std::uint8_t>> flags_;
  std::vector<std::uint8_t> leaf_flags_;
  std::vector<std::uint8_t> has_gaps_;
  std::optional<PresentCounts> present_;
};

} // namespace

std::unique_ptr<Kernel> make_code_kernel(const Layout& layout, Run& run) {
  return std::make_unique<CodeKernel>(layout, run);
}

} // namespace coppice
