#pragma once

#include "base/index.hpp"

#include <bit>
#include <span>
#include <vector>

namespace coppice::rock {

using Word = std::uint64_t;
inline constexpr std::size_t word_bits = 64;

/// The words that hold `count` bits in whole 128-bit vectors.
constexpr std::size_t words_for(std::size_t count) { return (count + 127) / 128 * 2; }

inline bool has_bit(std::span<const Word> bits, std::size_t at) {
  return (bits[at / word_bits] >> at % word_bits & 1U) != 0;
}
inline void set_bit(std::span<Word> bits, std::size_t at, bool value = true) {
  bits[at / word_bits] |= static_cast<Word>(value) << at % word_bits;
}
inline void clear_bit(std::span<Word> bits, std::size_t at) {
  bits[at / word_bits] &= ~(Word{1} << at % word_bits);
}

inline Index count_bits(std::span<const Word> bits) {
  Index count = 0;
  for (const Word word : bits) {
    count += std::popcount(word);
  }
  return count;
}

/// Calls `visit(at)` for each set bit, in order.
template <class Visit> void for_each_bit(std::span<const Word> bits, Visit visit) {
  for (std::size_t i = 0; i < bits.size(); ++i) {
    for (Word word = bits[i]; word != 0; word &= word - 1) {
      visit(static_cast<Index>(i * word_bits + std::countr_zero(word)));
    }
  }
}

/// A square matrix of bits.
class BitRows {
public:
  explicit BitRows(std::size_t size) : size_(size), words_(size * words_for(size)) {}

  Index size() const { return size_; }
  /// The set bits.
  double count() const { return count_bits(words_); }
  std::size_t width() const { return words_for(size_); }
  std::span<Word> row(std::size_t row) { return {words_.data() + row * width(), width()}; }
  std::span<const Word> row(std::size_t row) const {
    return {words_.data() + row * width(), width()};
  }

private:
  Index size_;
  std::vector<Word> words_;
};

} // namespace coppice::rock
