#include "metric/row_keys.hpp"

#include "base/hash.hpp"

namespace coppice {
namespace {

constexpr std::size_t district_size = 1U << 14U;
constexpr std::size_t sampled_of_district = 32;
/// Longer rows fill a cache line each, wherever they lie.
constexpr std::size_t most_columns = 7;

/// A shallow k-d tree, cut at the medians of a sample, in one column after another.
class Districts {
public:
  Districts(const Matrix& rows, std::span<Index> sample, unsigned levels)
      : rows_(&rows), levels_(levels), medians_(std::size_t{1} << levels) {
    cut(1, 0, sample);
  }

  /// Puts each row's district before its key.
  void prefix(std::span<Keyed> keys) const {
    const std::size_t columns = rows_->columns;
    const double* const medians = medians_.data();
    // A level at a time, the rows do not wait for each other. `extra` is the path so far.
    for (std::size_t level = 0; level < levels_; ++level) {
      const double* const values = &rows_->values[level % columns];
      const double* const on_level = medians + (std::size_t{1} << level);
      for (Keyed& row : keys) {
        row.extra =
            2 * row.extra + static_cast<Index>(values[row.index * columns] >= on_level[row.extra]);
      }
    }
    for (Keyed& row : keys) {
      const std::uint64_t prefixed =
          std::uint64_t{row.extra} << (63 - levels_) | row.key >> levels_;
      row.key = row.key == unplaced_key ? unplaced_key : prefixed;
    }
  }

private:
  void cut(std::size_t node, std::size_t column, std::span<Index> sample) {
    if (node >= medians_.size() || sample.empty()) {
      return;
    }
    const auto value = [&](Index row) { return rows_->row(row)[column]; };
    const auto middle = sample.begin() + static_cast<std::ptrdiff_t>(sample.size() / 2);
    std::ranges::nth_element(sample, middle, {},
                             [&](Index row) { return ordered_bits(value(row)); });
    const double median = medians_[node] = value(*middle);
    const auto low =
        std::ranges::partition(sample, [&](Index row) { return value(row) >= median; });
    const std::size_t next_column = (column + 1) % rows_->columns;
    cut(2 * node, next_column, low);
    cut(2 * node + 1, next_column, {sample.begin(), low.begin()});
  }

  const Matrix* rows_;
  std::size_t levels_;
  std::vector<double> medians_;
};

} // namespace

Buffer<Keyed> row_keys(const Matrix& rows, const std::vector<std::uint8_t>& unplaced, Run& run) {
  Buffer<Keyed> keys(rows.rows());
  run.for_each(keys.size(), rows.grain(), [&](Index row) {
    keys[row] = {unplaced[row] != 0 ? unplaced_key : hash_of(rows.row(row)) >> 1U, row};
  });
  const unsigned levels = std::bit_width(keys.size() / district_size);
  if (levels < 4 || rows.ragged() || rows.columns > most_columns) {
    return keys;
  }
  std::vector<Index> sample;
  for (const Keyed& row : keys) {
    if (row.key < unplaced_key / district_size * sampled_of_district) {
      sample.push_back(row.index);
    }
  }
  const Districts districts(rows, sample, levels);
  run.for_chunks(keys.size(), 1024, [&](std::size_t begin, std::size_t end, unsigned) {
    districts.prefix({&keys[begin], end - begin});
  });
  return keys;
}

} // namespace coppice
