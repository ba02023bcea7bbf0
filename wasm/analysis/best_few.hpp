#pragma once

#include "base/index.hpp"

#include <algorithm>

#include <vector>

namespace coppice {

/// Up to `most` of `indexes`, highest score first and lowest index among equals. For a small
/// `most`.
template <class Indexes, class Score>
std::vector<Index> best_few(const Indexes& indexes, std::size_t most, Score score) {
  std::vector<Index> best;
  for (const Index index : indexes) {
    const auto own = score(index);
    const auto beats = [&](Index other) {
      return own == score(other) ? index < other : own > score(other);
    };
    if (best.size() < most || (most > 0 && beats(best.back()))) {
      best.insert(std::ranges::find_if(best, beats), index);
      best.resize(std::min(best.size(), most));
    }
  }
  return best;
}

} // namespace coppice
