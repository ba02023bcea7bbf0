#pragma once

#include "base/index.hpp"
#include "base/run.hpp"

#include <span>
#include <vector>

namespace coppice {

/// Rows of doubles, one after another: `columns` each, or ragged where `offsets` is given.
struct Matrix {
  std::vector<double> values;
  std::size_t columns = 0;
  std::vector<Index> offsets = {};

  bool ragged() const { return !offsets.empty(); }
  std::size_t rows() const {
    if (ragged()) {
      return offsets.size() - 1;
    }
    return columns == 0 ? 0 : values.size() / columns;
  }
  std::size_t start(std::size_t row) const { return ragged() ? offsets[row] : row * columns; }
  std::span<const double> row(std::size_t row) const {
    return {values.data() + start(row), values.data() + start(row + 1)};
  }
  std::span<double> row(std::size_t row) {
    return {values.data() + start(row), values.data() + start(row + 1)};
  }

  /// A grain for light work on each value of a row.
  std::size_t grain() const { return 1 + Run::light / 2 / (1 + values.size() / (1 + rows())); }

  /// The chosen rows, in the order given.
  Matrix select(std::span<const Index> chosen, Run& run) const;
};

} // namespace coppice
