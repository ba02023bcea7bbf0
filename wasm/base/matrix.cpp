#include "base/matrix.hpp"

namespace coppice {

Matrix Matrix::select(std::span<const Index> chosen, Run& run) const {
  Matrix part{{}, columns};
  if (ragged()) {
    part.offsets = {0};
    for (const Index index : chosen) {
      part.offsets.push_back(part.offsets.back() + static_cast<Index>(row(index).size()));
    }
  }
  part.values.resize(part.start(chosen.size()));
  run.for_chunks(chosen.size(), grain(), [&](std::size_t begin, std::size_t end, unsigned) {
    const auto some = chosen.subspan(begin, end - begin);
    double* to = part.values.data() + part.start(begin);
    if (ragged() || columns > 8) {
      for (const Index index : some) {
        to = std::ranges::copy(row(index), to).out;
      }
      return;
    }
    // Column by column the loop is so short that many cache misses overlap.
    const std::size_t width = columns;
    for (std::size_t column = 0; column < width; ++column) {
      const double* from = values.data() + column;
      for (std::size_t i = 0; i < some.size(); ++i) {
        to[i * width + column] = from[some[i] * width];
      }
    }
  });
  return part;
}

} // namespace coppice
