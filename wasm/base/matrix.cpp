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
  run.for_each(chosen.size(), grain(), [&](std::size_t i) {
    // For short rows a loop is much quicker than WebAssembly's memory.copy.
    double* to = part.row(i).data();
    for (const double value : row(chosen[i])) {
      *to++ = value;
    }
  });
  return part;
}

} // namespace coppice
