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
    const auto count_unless = [&](auto agree) {
      for (Mask left = queries; left != 0;) {
        const std::array<Index, 2> slots = take_two(left);
        count_failures<2>(
            &leaves_[other * columns_],
            {&leaves_[leaf * columns_][slots[0]], &leaves_[leaf * columns_][slots[1]]}, leaf_size,
            {&tile[slots[0]], &tile[slots[1]]}, agree);
      }
    };
    if (has_gaps_[leaf] == 0 && has_gaps_[other] == 0) {
      count_unless([](simd::U8 a, simd::U8 b) { return a == b; });
    } else {
      count_unless([](simd::U8 a, simd::U8 b) { return simd::min(simd::min(a, b), a ^ b) == 0; });
    }
    for_slots(present_ ? queries : 0,
              [&](Index slot) { present_->divide(leaf * leaf_size + slot, other, tile[slot]); });
  }

  /// A point differs from a whole leaf in each column where none there has its code.
  float between(Index leaf, Index other) const override {
    PerSlot<float> counts;
    count_failures<1>(&flags_[leaf * columns_], {&leaf_flags_[other * columns_]}, 1, {&counts},
                      [](simd::U8 a, simd::U8 b) { return (a & b) != 0; });
    return least_of(counts) / (present_ ? static_cast<float>(columns_) : 1);
  }

private:
  /// For each query and each slot of a leaf, the number of columns in which `test` fails on their
  /// bytes. A query's bytes are `stride` apart.
  template <std::size_t count, class Test>
  [[gnu::always_inline]] void
  count_failures(const PerSlot<std::uint8_t>* leaf, std::array<const std::uint8_t*, count> queries,
                 std::size_t stride, std::array<PerSlot<float>*, count> failures, Test test) const {
    // A byte can count 255 columns.
    for (std::size_t done = 0; done < columns_; done += 255) {
      const std::size_t some = std::min<std::size_t>(columns_ - done, 255);
      std::array<simd::U8, 2 * count> bytes;
      bytes.fill(simd::U8{} + static_cast<std::uint8_t>(some));
      for (const PerSlot<std::uint8_t>* const end = leaf + some; leaf != end; ++leaf) {
        unrolled<count>([&](std::size_t query) {
          const simd::U8 own = simd::U8{} + *std::exchange(queries[query], queries[query] + stride);
          unrolled<2>([&](std::size_t half) {
            bytes[2 * query + half] +=
                simd::as<simd::U8>(test(simd::load<simd::U8>(&(*leaf)[16 * half]), own));
          });
        });
      }
      // The second of two queries may be the first again.
      unrolled<count>([&](std::size_t query) {
        if (query == 0 || failures[query] != failures[0]) {
          put_counts({bytes[2 * query], bytes[2 * query + 1]}, done > 0, *failures[query]);
        }
      });
    }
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
